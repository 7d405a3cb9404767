/** @import {Area, Point, State} from "./types.js" */
/** @import {Quads} from "./quads.js" */
import { texture } from "../gl.js";
import { paint } from "./api.js";
import { clamp, covering, keyOf, overlap, pointsOf, scaled } from "./geometry.js";
import { CELL, SQUARE } from "./types.js";

/** A chunk has this many texels a side, each of which covers 2 to the power of its level in pixels. */
const CHUNK = 512;
const COARSEST = 5;
const MOST_KEPT = 96;
/** Fewer than a browser's connections, so that a stroke never waits for pictures. */
const MOST_LOADING = 3;

/** @typedef {{area: Area, level: number, texture: WebGLTexture | null, outdated: boolean, loading: boolean, usedAt: number}} Chunk */

/** The map's picture. Only what is on screen is fetched, at the detail that the zoom needs. */
export class Ground {
  /** @type {Map<string, Chunk>} */
  #chunks = new Map();
  #frame = 0;
  loading = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} name
   * @param {() => void} redraw
   */
  constructor(gl, name, redraw) {
    this.gl = gl;
    this.name = name;
    this.redraw = redraw;
  }

  /** @param {State} state */
  update(state) {
    const changed = state.blocks.filter((block) => block.picture).map((block) => scaled(block.area, CELL));
    for (const [key, chunk] of this.#chunks) {
      if (state.whole) this.#drop(key);
      else chunk.outdated ||= !chunk.texture || changed.some((area) => overlap(area, chunk.area));
    }
  }

  /** @param {string} key */
  #drop(key) {
    this.gl.deleteTexture(this.#chunks.get(key)?.texture ?? null);
    this.#chunks.delete(key);
  }

  /**
   * @param {number} level
   * @param {Point} pixel
   */
  #key(level, pixel) {
    return `${level} ${keyOf({ x: Math.floor(pixel.x / (CHUNK << level)), z: Math.floor(pixel.z / (CHUNK << level)) })}`;
  }

  /**
   * @param {number} level
   * @param {Area} view
   * @param {Point} size
   */
  #need(level, view, size) {
    const side = CHUNK << level;
    return [...pointsOf(covering(view, side, size))].map((step) => {
      const [x, z] = [step.x * side, step.z * side];
      const key = this.#key(level, { x, z });
      const area = { x, z, width: Math.min(side, size.x - x), height: Math.min(side, size.z - z) };
      const chunk = this.#chunks.get(key) ?? { area, level, texture: null, outdated: true, loading: false, usedAt: 0 };
      this.#chunks.set(key, chunk);
      chunk.usedAt = this.#frame;
      return chunk;
    });
  }

  /** @param {Chunk} chunk */
  async #load(chunk) {
    const { gl } = this;
    chunk.outdated = false;
    chunk.loading = true;
    this.loading++;
    // The session tells the user of a failure, and its next answer has the chunk tried again.
    const picture = await paint(this.name, covering(chunk.area, SQUARE, { x: Infinity, z: Infinity }), chunk.level).catch(() => null);
    if (picture && this.#chunks.get(this.#key(chunk.level, chunk.area)) === chunk) {
      chunk.texture ??= texture(gl, gl.LINEAR);
      gl.bindTexture(gl.TEXTURE_2D, chunk.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, picture.width, picture.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, picture.data);
    }
    chunk.loading = false;
    this.loading--;
    this.redraw();
  }

  /**
   * @param {Quads} quads
   * @param {Area} view
   * @param {number} zoom in pixels of the screen for one of the picture
   * @param {Point} size
   */
  draw(quads, view, zoom, size) {
    this.#frame++;
    const shown = this.#need(clamp(Math.floor(0.25 - Math.log2(zoom)), 0, COARSEST), view, size);
    const backdrop = this.#need(COARSEST, view, size).filter((chunk) => !chunk.texture);
    for (const chunk of [...backdrop, ...shown]) {
      if (chunk.outdated && !chunk.loading && this.loading < MOST_LOADING) void this.#load(chunk);
    }
    for (const { area, level } of shown) {
      // Until a chunk has come, a coarser one stands in.
      for (let coarser = level; coarser <= COARSEST; coarser++) {
        const source = this.#chunks.get(this.#key(coarser, area));
        if (!source?.texture) continue;
        const { x, z, width, height } = source.area;
        quads.add(source.texture, area, { x: (area.x - x) / width, z: (area.z - z) / height, width: area.width / width, height: area.height / height });
        break;
      }
    }
    quads.flush();
    const idle = [...this.#chunks].filter(([, chunk]) => chunk.usedAt < this.#frame).sort(([, a], [, b]) => b.usedAt - a.usedAt);
    for (const [key] of idle.slice(MOST_KEPT)) this.#drop(key);
  }
}
