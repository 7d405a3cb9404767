// The whole field, with its units and the view's place on it.

import { clamp } from "../map/geometry.js";
import { SIDE } from "../tiles.js";
import { clearedPen } from "./panels.js";

/** @import { Camera } from "./camera.js" */
/** @import { FieldState } from "./types.js" */

const SIDE_COLOURS = ["#3d7dff", "#ff3b30", "#ffffff", "#27c24c", "#1b2f8f", "#a64dff", "#ffe14d", "#111111", "#8fd8ff", "#d2b48c"];

export class Minimap {
  /** @type {{bitmap: ImageBitmap, x: number, z: number, side: number}[]} */
  #patches = [];
  #longest = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {() => void} moved
   */
  constructor(canvas, camera, moved) {
    this.canvas = canvas;
    this.camera = camera;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const scale = this.#longest / canvas.clientWidth;
      camera.centre = [event.offsetX * scale, 0, event.offsetY * scale];
      moved();
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
    });
    canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && follow(event));
  }

  /**
   * @param {[number, number]} size
   * @param {(level: number, column: number, row: number) => Promise<ImageData>} patch
   */
  async load(size, patch) {
    this.#longest = Math.max(...size);
    const level = clamp(Math.ceil(Math.log2(this.#longest / SIDE)), 0, 5);
    const side = SIDE << level;
    const patches = [];
    try {
      for (let z = 0; z < size[1]; z += side) {
        for (let x = 0; x < size[0]; x += side) patches.push({ bitmap: await createImageBitmap(await patch(level, x / side, z / side)), x, z, side });
      }
    } catch {
      // The session tells of a failure.
    }
    this.#patches = patches;
  }

  /**
   * @param {FieldState} state
   * @param {Set<number>} selected
   */
  draw(state, selected) {
    const { camera, canvas } = this;
    const pen = clearedPen(canvas);
    const scale = canvas.clientWidth / this.#longest;
    for (const { bitmap, x, z, side } of this.#patches) pen.drawImage(bitmap, x * scale, z * scale, side * scale, side * scale);
    for (const { at, side, number } of state.units) {
      pen.fillStyle = selected.has(number) ? "#9dff8a" : SIDE_COLOURS[side];
      pen.fillRect(at[0] * scale - 1.5, (at[2] - at[1] / 2) * scale - 1.5, 3, 3);
    }
    const [x, , z] = camera.unproject(0, 0, 0);
    pen.strokeStyle = "#ffe14d";
    pen.strokeRect(x * scale, z * scale, (camera.canvas.clientWidth / camera.zoom) * scale, (camera.canvas.clientHeight / camera.zoom) * scale);
  }
}
