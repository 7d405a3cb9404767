/** @import {Command, Point, State} from "./types.js" */
import { Problem, ask } from "./api.js";

/**
 * A change that another can still take the place of. Its revision is the one that it gave, or 0.
 * @typedef {{revision: number, pending: number}} Floating
 */

/** Returns a name for this tab, which outlives a reload but does not go to a duplicate. */
function tabName() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const name = (load?.type === "reload" && sessionStorage.getItem("map-tab")) || String(Math.random());
  sessionStorage.setItem("map-tab", name);
  return name;
}

const newStroke = () => 1 + Math.floor(Math.random() * 0xfffffffe);

/** Sends changes one at a time, each with the revision that it builds on. */
export class Session {
  #state;
  #tab = tabName();
  #queue = Promise.resolve(true);
  #waiting = 0;
  /** Counts the times that the map turned out to have changed, which voids all that was waiting. */
  #upsets = 0;
  #tabs = new BroadcastChannel("hapi-maps");

  /**
   * @param {State} state
   * @param {{state: (state: State) => void, problem: (error: unknown) => void, busy: (busy: boolean) => void}} tell
   */
  constructor(state, tell) {
    this.name = state.name;
    this.tell = tell;
    this.#state = state;
    this.#tabs.addEventListener("message", (event) => event.data === this.name && this.#waiting === 0 && this.catchUp());
    addEventListener("focus", () => this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.catchUp());
    addEventListener("beforeunload", (event) => this.#unsent > 0 && event.preventDefault());
  }

  #unsent = 0;

  /** @param {State} state */
  #take(state) {
    this.#state = state;
    this.tell.state(state);
  }

  async #fetchState() {
    this.#take(await ask("", { name: this.name, since: this.#state.revision }));
  }

  /**
   * Runs a job once all earlier changes are made.
   * @param {() => Promise<void>} job
   * @returns {Promise<boolean>} whether it was done
   */
  after(job) {
    const upsets = this.#upsets;
    this.#waiting++;
    this.tell.busy(true);
    this.#queue = this.#queue.then(async () => {
      try {
        if (upsets === this.#upsets) await job();
        return upsets === this.#upsets;
      } catch (error) {
        if (error instanceof Problem && error.stale) {
          this.#upsets++;
          await this.#fetchState().catch(this.tell.problem);
        }
        this.tell.problem(error);
        return false;
      } finally {
        this.tell.busy(--this.#waiting > 0);
      }
    });
    return this.#queue;
  }

  /**
   * @param {string} route
   * @param {string} method
   * @param {object} body
   */
  async #write(route, method, body) {
    const write = async () => this.#take(await ask(route, { name: this.name }, method, { revision: this.#state.revision, ...body }));
    const { files } = this.#state;
    await write().catch(async (error) => {
      // A studio that was started again has read the same files, under another revision.
      if (!(error instanceof Problem && error.stale && files)) throw error;
      await this.#fetchState();
      if (this.#state.files !== files) throw error;
      await write();
    });
    this.#tabs.postMessage(this.name);
  }

  /** @param {object} request */
  #patch(request) {
    return this.#write("", "PATCH", { ...request, tab: this.#tab });
  }

  /** @param {() => Promise<void>} job */
  #change(job) {
    this.#unsent++;
    return this.after(job).finally(() => this.#unsent--);
  }

  catchUp() {
    return this.after(() => this.#fetchState());
  }

  /** @param {Command[]} commands one undo takes them all back */
  send(...commands) {
    const stroke = newStroke();
    return this.#change(async () => {
      for (const command of commands) await this.#patch({ command, stroke });
    });
  }

  /**
   * Sends a command in place of the last one that was sent with the same `floating`.
   * @param {Floating} floating
   * @param {Command} command
   */
  place(floating, command) {
    floating.pending++;
    return this.#change(async () => {
      const replaces = floating.revision !== 0;
      if (replaces && floating.revision !== this.#state.revision) return;
      if (replaces) await this.#patch({ undo: true });
      const before = this.#state.revision;
      try {
        await this.#patch({ command });
      } catch (error) {
        if (replaces) await this.#patch({ redo: true });
        throw error;
      } finally {
        floating.revision = this.#state.revision === before ? 0 : this.#state.revision;
      }
    }).finally(() => floating.pending--);
  }

  undo() {
    return this.#change(async () => {
      const { undo, undo_tab: tab } = this.#state;
      if (!undo || tab === this.#tab || confirm(`The last change (${undo}) was not made in this tab. Take it back?`)) await this.#patch({ undo: true });
    });
  }

  redo() {
    return this.#change(() => this.#patch({ redo: true }));
  }

  /** @param {() => boolean} mayOverwrite is asked if something else has changed the map's files */
  save(mayOverwrite) {
    return this.after(async () => {
      try {
        await this.#write("/save", "POST", {});
      } catch (error) {
        if (!(error instanceof Problem && error.outside && mayOverwrite())) throw error;
        await this.#write("/save", "POST", { overwrite: true });
      }
    });
  }

  /**
   * Starts a stroke, which one undo takes back. Its points go out as fast as the server answers.
   * @param {(points: Point[]) => Command} command
   * @returns {(...points: Point[]) => void} adds points
   */
  stroke(command) {
    const stroke = newStroke();
    /** @type {Point[]} */
    const pending = [];
    return (...points) => {
      const isQueued = pending.length > 0;
      pending.push(...points);
      if (!isQueued && pending.length > 0) void this.#change(() => this.#patch({ stroke, command: command(pending.splice(0)) }));
    };
  }
}
