// A map's picture, fetched in tiles as they come into view, at the level of detail that the zoom needs.

/** @import {Area, Point} from "./map/types.js" */
import { texture } from "./gl.js";

/** A tile has this many texels a side, each of which covers 2 to the power of its level in pixels. */
export const SIDE = 512;
const COARSEST = 5;
const MOST_IDLE = 96;
/** Fewer than a browser's connections, so that a command never waits for pictures. */
const MOST_LOADING = 3;

/**
 * A picture's area is its tile's, or less at the map's edge.
 * @typedef {{texture: WebGLTexture, area: Area}} Picture
 * @typedef {{area: Area, level: number, picture?: Picture, outdated: boolean, loading: boolean, usedAt: number}} Tile
 */

export class Tiles {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #frame = 0;
  loading = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {(area: Area, level: number) => Promise<ImageData | null>} paint
   * @param {() => void} redraw
   */
  constructor(gl, paint, redraw) {
    this.gl = gl;
    this.paint = paint;
    this.redraw = redraw;
  }

  /**
   * Has the changed tiles fetched again, and those that never came. The old pictures show meanwhile.
   * @param {(area: Area) => boolean} changed
   */
  invalidate(changed) {
    for (const tile of this.#tiles.values()) tile.outdated ||= !tile.picture || changed(tile.area);
  }

  clear() {
    for (const key of this.#tiles.keys()) this.#drop(key);
  }

  /**
   * Starts to fetch what a view lacks, and returns the pictures to draw, from the bottom up.
   * @param {Area} view
   * @param {number} zoom in pixels of the screen for one of the map
   * @param {Point} size of the map
   * @returns {Picture[]}
   */
  show(view, zoom, size) {
    this.#frame++;
    const level = Math.max(0, Math.min(Math.floor(0.25 - Math.log2(zoom)), COARSEST));
    const shown = this.#need(level, view, size);
    const backdrop = this.#need(COARSEST, view, size).filter((tile) => !tile.picture);
    for (const tile of [...backdrop, ...shown]) {
      if (tile.outdated && !tile.loading && this.loading < MOST_LOADING) void this.#load(tile);
    }
    const idle = [...this.#tiles].filter(([, tile]) => tile.usedAt < this.#frame).sort(([, a], [, b]) => b.usedAt - a.usedAt);
    for (const [key] of idle.slice(MOST_IDLE)) this.#drop(key);
    const drawn = new Set(shown.flatMap((tile) => this.#standIn(tile) ?? []));
    return [...drawn].sort((a, b) => b.level - a.level).flatMap((tile) => tile.picture ?? []);
  }

  /**
   * Returns a tile, or until it has come, the finest that covers it.
   * @param {Tile} tile
   */
  #standIn({ area, level }) {
    for (let coarser = level; coarser <= COARSEST; coarser++) {
      const tile = this.#tiles.get(keyOf(coarser, area));
      if (tile?.picture) return tile;
    }
    return null;
  }

  /**
   * @param {number} level
   * @param {Area} view
   * @param {Point} size
   */
  #need(level, view, size) {
    const side = SIDE << level;
    const [left, top] = [view.x, view.z].map((edge) => Math.max(0, Math.floor(edge / side) * side));
    const needed = [];
    for (let z = top; z < Math.min(view.z + view.height, size.z); z += side) {
      for (let x = left; x < Math.min(view.x + view.width, size.x); x += side) {
        const area = { x, z, width: side, height: side };
        const tile = this.#tiles.get(keyOf(level, area)) ?? { area, level, outdated: true, loading: false, usedAt: 0 };
        this.#tiles.set(keyOf(level, area), tile);
        tile.usedAt = this.#frame;
        needed.push(tile);
      }
    }
    return needed;
  }

  /** @param {Tile} tile */
  async #load(tile) {
    const { gl } = this;
    const { area, level } = tile;
    tile.outdated = false;
    tile.loading = true;
    this.loading++;
    // The page's session tells the user of a failure.
    const image = await this.paint(area, level).catch(() => null);
    if (image && this.#tiles.get(keyOf(level, area)) === tile) {
      tile.picture ??= { texture: texture(gl, gl.LINEAR), area: { ...area, width: image.width << level, height: image.height << level } };
      gl.bindTexture(gl.TEXTURE_2D, tile.picture.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, image.width, image.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
    }
    tile.loading = false;
    this.loading--;
    this.redraw();
  }

  /** @param {string} key */
  #drop(key) {
    this.gl.deleteTexture(this.#tiles.get(key)?.picture?.texture ?? null);
    this.#tiles.delete(key);
  }
}

/**
 * @param {number} level
 * @param {Point} pixel
 */
const keyOf = (level, pixel) => `${level} ${Math.floor(pixel.x / (SIDE << level))} ${Math.floor(pixel.z / (SIDE << level))}`;
