// Records what a canvas shows, and has the server make a GIF of it.

import { saveAs } from "../dom.js";
import { call } from "./session.js";

const WIDTH = 480;
const TICKS_A_FRAME = 2;
const MOST_FRAMES = 90;

export class Recorder {
  /** @type {Uint8ClampedArray<ArrayBuffer>[]} */
  #frames = [];
  #ticks = 0;
  /** @type {number | undefined} */
  #lastTick;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.height = Math.min(WIDTH, Math.round((WIDTH * canvas.height) / canvas.width));
    this.pen = new OffscreenCanvas(WIDTH, this.height).getContext("2d", { willReadFrequently: true });
  }

  get full() {
    return this.#frames.length >= MOST_FRAMES;
  }

  /**
   * Call it straight after drawing. The GIF runs at the game's pace, however fast the scene does.
   * @param {number} tick
   */
  capture(tick) {
    this.#ticks += Math.max(0, tick - (this.#lastTick ?? tick));
    this.#lastTick = tick;
    if (!this.pen || this.#frames.length * TICKS_A_FRAME > this.#ticks) return;
    this.pen.drawImage(this.canvas, 0, 0, WIDTH, this.height);
    const { data } = this.pen.getImageData(0, 0, WIDTH, this.height);
    while (!this.full && this.#frames.length * TICKS_A_FRAME <= this.#ticks) this.#frames.push(data);
  }

  /** @param {string} name */
  async download(name) {
    const response = await call(`/api/sandbox/gif?width=${WIDTH}&height=${this.height}&ticks=${TICKS_A_FRAME}`, new Blob(this.#frames));
    await saveAs(response, name);
  }
}
