/** @import {Command, Point, State} from "./types.js" */
import { Problem, ask } from "./api.js";

/** Sends changes one at a time, each with the revision that it builds on. */
export class Session {
  #revision;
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
    this.#revision = state.revision;
    this.#tabs.addEventListener("message", (event) => event.data === this.name && this.#waiting === 0 && this.catchUp());
    addEventListener("focus", () => this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.catchUp());
    addEventListener("beforeunload", (event) => this.#unsent > 0 && event.preventDefault());
  }

  #unsent = 0;

  /** @param {State} state */
  #take(state) {
    this.#revision = state.revision;
    this.tell.state(state);
  }

  async #fetchState() {
    this.#take(await ask("", { name: this.name, since: this.#revision }));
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
    this.#take(await ask(route, { name: this.name }, method, { revision: this.#revision, ...body }));
    this.#tabs.postMessage(this.name);
  }

  /** @param {() => object} request is called when its turn comes */
  #change(request) {
    this.#unsent++;
    return this.after(() => this.#write("", "PATCH", request())).finally(() => this.#unsent--);
  }

  catchUp() {
    return this.after(() => this.#fetchState());
  }

  /** @param {Command} command */
  send(command) {
    return this.#change(() => ({ command }));
  }

  undo() {
    return this.#change(() => ({ undo: true }));
  }

  redo() {
    return this.#change(() => ({ redo: true }));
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
    const stroke = 1 + Math.floor(Math.random() * 0xfffffffe);
    /** @type {Point[]} */
    const pending = [];
    return (...points) => {
      const isQueued = pending.length > 0;
      pending.push(...points);
      if (!isQueued && pending.length > 0) void this.#change(() => ({ stroke, command: command(pending.splice(0)) }));
    };
  }
}
