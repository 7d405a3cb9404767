// Keeps a scene running: owns its clock, passes the user's commands on, and hands each frame to the page.

import { element, find, rebuild } from "../dom.js";
import { capitalized } from "../map/page.js";

/** @import { Command, Frame, Wishes } from "./types.js" */

const TICKS_A_SECOND = 30;
/** A slow machine plays slower, and does not try to catch up. */
const MOST_TICKS = 15;
/** The most that the server takes in one request. */
const MOST_HURRIED = 300;
/** Even a scene at rest asks this often, in milliseconds, to hear of saved files. */
const HEARTBEAT = 250;

/**
 * Fetches, and throws the server's own words if it refuses.
 * @param {string} address
 * @param {BodyInit} [body]
 */
export async function call(address, body) {
  let response;
  try {
    response = await fetch(address, body === undefined ? {} : { method: "POST", body });
  } catch {
    throw new Error("The studio does not answer. Start it again, and reload the page.");
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/**
 * @param {Element} button
 * @param {boolean} on
 */
export function press(button, on) {
  if (isPressed(button) !== on) button.setAttribute("aria-pressed", String(on));
}

/** @param {Element} button */
export function isPressed(button) {
  return button.getAttribute("aria-pressed") === "true";
}

/**
 * @typedef {object} Page
 * @property {() => Wishes} wishes
 * @property {() => void} takeContext makes anew all that it keeps in WebGL
 * @property {(frame: Frame, data: Uint8Array<ArrayBuffer>) => void} show
 */

export class Session {
  /** The address of the scene, or "" if there is none. */
  address = "";
  /** @type {Command[]} */
  #commands = [];
  #owed = 0;
  #hurried = 0;
  #urgent = false;
  #inView = false;
  #lastTime = 0;
  #lastAsked = 0;
  #busy = false;
  #reloads = 0;
  #pictureLost = false;
  #needsArt = false;
  /** @type {{text: string, tone: string, until: number}[]} */
  #messages = [];
  /** @type {{text: string, tone: string}[]} */
  #notes = [];
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #sounds = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Page} page
   */
  constructor(root, page) {
    this.root = root;
    this.page = page;
    this.pauseButton = find(root, "[data-clock=pause]", HTMLButtonElement);
    this.soundButton = find(root, "[data-clock=sound]", HTMLButtonElement);
    this.speed = find(root, "[data-clock=speed]", HTMLSelectElement);
    this.time = find(root, "[data-clock=time]", HTMLOutputElement);
    this.pauseButton.addEventListener("click", () => this.pause(!isPressed(this.pauseButton)));
    find(root, "[data-clock=step]", HTMLButtonElement).addEventListener("click", () => {
      this.pause(true);
      this.#owed = 1;
    });
    this.soundButton.addEventListener("click", () => {
      press(this.soundButton, !isPressed(this.soundButton));
      this.#audio ??= new AudioContext();
    });
    const picture = find(root, "[data-layer=picture]", HTMLCanvasElement);
    picture.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would not give it back
      this.#pictureLost = true;
      this.#showNotes();
    });
    picture.addEventListener("webglcontextrestored", () => {
      page.takeContext();
      [this.#pictureLost, this.#needsArt, this.#urgent] = [false, true, true];
    });
    new IntersectionObserver((entries) => (this.#inView = entries.some((entry) => entry.isIntersecting))).observe(root);
    addEventListener("pagehide", (event) => {
      if (!event.persisted) this.#close();
    });
    requestAnimationFrame((now) => this.#beat(now));
  }

  /**
   * Starts a scene in place of the present one, which goes on if that throws.
   * @param {string} query
   * @param {BodyInit} body
   */
  async open(query, body) {
    const id = await (await call(`/api/sandbox${query}`, body)).text();
    this.#close();
    this.address = `/api/sandbox/${id}`;
    this.#reloads = 0;
    this.#hurried = 0;
    this.root.classList.remove("failed");
    this.refresh();
  }

  #close() {
    if (this.address) navigator.sendBeacon(`${this.address}/close`);
    this.address = "";
  }

  get running() {
    return this.#inView && !isPressed(this.pauseButton);
  }

  /** @param {boolean} on */
  pause(on) {
    press(this.pauseButton, on);
    this.#owed = on ? 0 : 1;
  }

  /** @param {Command} command */
  send(command) {
    this.#commands.push(command);
    this.refresh();
  }

  /**
   * Lets the next frame skip ahead, whatever the clock says.
   * @param {number} ticks
   */
  hurry(ticks) {
    this.#hurried = Math.min(ticks, MOST_HURRIED);
    this.refresh();
  }

  /** Asks for a frame even if no time has passed. */
  refresh() {
    this.#urgent = true;
  }

  /**
   * Shows a message for a few seconds.
   * @param {string} text
   * @param {string} tone
   */
  say(text, tone) {
    this.#messages = [...this.#messages.filter((m) => m.text !== text), { text, tone, until: performance.now() + 6000 }];
    this.#showNotes();
  }

  /** @param {number} now */
  #beat(now) {
    requestAnimationFrame((next) => this.#beat(next));
    if (this.running) this.#owed = Math.min(MOST_TICKS, this.#owed + ((now - this.#lastTime) / 1000) * TICKS_A_SECOND * Number(this.speed.value));
    this.#lastTime = now;
    const due = this.#owed >= 1 || this.#urgent || (this.#inView && now - this.#lastAsked > HEARTBEAT);
    if (this.#busy || !this.address || !due) return;
    const address = this.address;
    this.#busy = true;
    this.#lastAsked = now;
    this.#exchange(address)
      .catch((error) => {
        if (address !== this.address) return;
        this.address = "";
        fail(this.root, error);
      })
      .finally(() => (this.#busy = false));
  }

  /** @param {string} address */
  async #exchange(address) {
    const ticks = this.#hurried || Math.floor(this.#owed);
    this.#owed %= 1;
    this.#hurried = 0;
    this.#urgent = false;
    const body = JSON.stringify({ ticks, commands: this.#commands.splice(0), all_art: this.#needsArt, ...this.page.wishes() });
    this.#needsArt = false;
    const buffer = await (await call(`${address}/frame`, body)).arrayBuffer();
    if (address !== this.address) return;
    const length = new DataView(buffer).getUint32(0, true);
    /** @type {Frame} */
    const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    this.page.show(frame, new Uint8Array(buffer, 4 + length));

    this.time.value = `${(frame.tick / TICKS_A_SECOND).toFixed(1)} s, tick ${frame.tick}`;
    if (frame.reloads !== this.#reloads) {
      this.#reloads = frame.reloads;
      this.#sounds.clear();
      if (!frame.fault) this.say("the saved change is in play", "good");
    }
    for (const text of frame.messages ?? []) this.say(text, "error");
    this.#notes = (frame.notes ?? []).map((text) => ({ text, tone: "warning" }));
    if (frame.fault) this.#notes.unshift({ text: frame.fault, tone: "error" });
    this.#showNotes();
    if (isPressed(this.soundButton)) for (const name of frame.sounds ?? []) void this.#play(name);
  }

  #showNotes() {
    this.#messages = this.#messages.filter((m) => m.until > performance.now());
    const lost = { text: "the browser has taken the picture away; it comes back when the browser allows, or with a reload", tone: "error" };
    showNotes(this.root, [...(this.#pictureLost ? [lost] : []), ...this.#messages, ...this.#notes]);
  }

  /** @param {string} name */
  async #play(name) {
    const audio = this.#audio;
    if (!audio) return;
    if (!this.#sounds.has(name)) {
      const loading = call(`${this.address}/sound?${new URLSearchParams({ name })}`)
        .then(async (response) => audio.decodeAudioData(await response.arrayBuffer()))
        .catch(() => null); // the game is silent for such a sound too
      this.#sounds.set(name, loading);
    }
    const buffer = await this.#sounds.get(name);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
    source.start();
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {HTMLElement} root
 * @param {{text: string, tone: string}[]} notes
 */
function showNotes(root, notes) {
  const sentence = (/** @type {string} */ text) => capitalized(text) + (/[.?]$/.test(text) ? "" : ".");
  rebuild(find(root, ".notes", HTMLElement), JSON.stringify(notes), () => notes.map(({ text, tone }) => element("p", `notice ${tone}`, sentence(text))));
}

/**
 * Puts the reason why a scene cannot run in its place.
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function fail(root, error) {
  root.classList.add("failed");
  showNotes(root, [{ text: messageOf(error), tone: "error" }]);
}
