/** @import {Area, Feature, Point, State} from "./types.js" */
import { bytes } from "./api.js";
import { clamp, covering, keyOf, pointsOf } from "./geometry.js";
import { BLOCK, CELL } from "./types.js";

/** The page's copy of the map's heights and features, for drawing and pointing. */
export class Model {
  /** Two bytes for each cell: its height, and 255 if it is void. */
  cells = new Uint8Array();
  /** @type {Map<string, Feature[]>} */
  #features = new Map();

  /** @param {State} state a whole one */
  constructor(state) {
    this.state = state;
    this.apply(state);
  }

  /** @param {State} state */
  apply(state) {
    this.state = state;
    if (state.whole) {
      this.cells = new Uint8Array(2 * state.width * state.height);
      this.#features.clear();
    }
    for (const { area, heights, voids, features } of state.blocks) {
      const [high, closed] = [bytes(heights), bytes(voids ?? "")];
      for (let i = 0; i < high.length; i++) {
        const at = 2 * ((area.z + Math.floor(i / area.width)) * state.width + area.x + (i % area.width));
        this.cells[at] = high[i];
        this.cells[at + 1] = i < closed.length ? closed[i] : 0;
      }
      this.#features.set(keyOf({ x: area.x / BLOCK, z: area.z / BLOCK }), features ?? []);
    }
  }

  /** In pixels. */
  get size() {
    return { x: this.state.width * CELL, z: this.state.height * CELL };
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  corner(x, z) {
    const { width, height } = this.state;
    return this.cells[2 * (clamp(z, 0, height - 1) * width + clamp(x, 0, width - 1))];
  }

  /** @param {Point} ground in pixels */
  heightAt(ground) {
    const [x, z] = [Math.floor(ground.x / CELL), Math.floor(ground.z / CELL)];
    const [east, south] = [ground.x / CELL - x, ground.z / CELL - z];
    const row = (/** @type {number} */ at) => this.corner(x, at) * (1 - east) + this.corner(x + 1, at) * east;
    return row(z) * (1 - south) + row(z + 1) * south;
  }

  /**
   * Returns where on the picture a point of the ground is seen.
   * @param {Point} ground
   */
  project(ground) {
    return { x: ground.x, z: ground.z - this.heightAt(ground) / 2 };
  }

  /**
   * Returns the nearest ground that is seen at a point of the picture.
   * @param {Point} picture
   */
  groundAt(picture) {
    const highestLift = 128;
    const ground = { x: picture.x, z: picture.z + highestLift };
    while (this.project(ground).z > picture.z) ground.z--;
    return ground;
  }

  /**
   * Lists the features whose blocks touch an area of pixels.
   * @param {Area} area
   */
  featuresNear(area) {
    return [...pointsOf(covering(area, BLOCK * CELL, this.size))].flatMap((block) => this.#features.get(keyOf(block)) ?? []);
  }

  /** @param {Point} cell */
  featureAt(cell) {
    const block = keyOf({ x: Math.floor(cell.x / BLOCK), z: Math.floor(cell.z / BLOCK) });
    return this.#features.get(block)?.find((feature) => feature.cell.x === cell.x && feature.cell.z === cell.z);
  }

  /**
   * Returns a feature's footprint as it is seen on the picture.
   * @param {Feature} feature
   * @returns {Area}
   */
  footprint({ kind, drawn }) {
    const [width, height] = [this.state.kinds[kind].width * CELL, this.state.kinds[kind].height * CELL];
    return { x: drawn.x - width / 2, z: drawn.z - height / 2, width, height };
  }
}
