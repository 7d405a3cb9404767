// The field's picture, fetched in pieces as they come into view, at the level of detail that the zoom needs.

import { Program, texture } from "../gl.js";
import { call } from "./session.js";
import * as shaders from "./shaders.js";

/** @import { Painter } from "./painter.js" */

const SIDE = 512;
const COARSEST = 5;
const MOST_KEPT = 96;

/** @typedef {{level: number, column: number, row: number, picture?: WebGLTexture, stale: boolean}} Piece */

export class Ground {
  /**
   * The longest unused come first.
   * @type {Map<string, Piece>}
   */
  #pieces = new Map();
  #loading = 0;

  /**
   * @param {Painter} painter
   * @param {() => void} redraw
   */
  constructor(painter, redraw) {
    this.painter = painter;
    this.redraw = redraw;
    this.program = new Program(painter.gl, shaders.floorVertex, shaders.patchFragment);
  }

  /** Has every piece fetched again. The old ones show meanwhile. */
  invalidate() {
    for (const piece of this.#pieces.values()) piece.stale = true;
  }

  /**
   * @param {string} address of the scene
   * @param {[number, number]} size of the map
   */
  draw(address, size) {
    const { gl, camera, canvas } = this.painter;
    const level = Math.max(0, Math.min(Math.floor(-Math.log2(camera.zoom * devicePixelRatio)), COARSEST));
    const side = SIDE << level;
    const [left, , top] = camera.unproject(0, 0, 0);
    const [right, , bottom] = camera.unproject(canvas.clientWidth, canvas.clientHeight, 0);
    this.painter.use(this.program);
    for (let row = Math.max(0, Math.floor(top / side)); row * side < Math.min(bottom, size[1]); row++) {
      for (let column = Math.max(0, Math.floor(left / side)); column * side < Math.min(right, size[0]); column++) {
        const piece = this.#touch(level, column, row);
        if (piece.stale && this.#loading < 3) void this.#load(address, piece);
        if (!piece.picture) continue;
        this.program.sample("picture", 2, piece.picture);
        gl.uniform4f(this.program.uniform("square"), column * side, 0, row * side, side);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      }
    }
  }

  /**
   * @param {number} level
   * @param {number} column
   * @param {number} row
   */
  #touch(level, column, row) {
    const key = `${level} ${column} ${row}`;
    const piece = this.#pieces.get(key) ?? { level, column, row, stale: true };
    this.#pieces.delete(key);
    this.#pieces.set(key, piece);
    for (const [oldKey, old] of this.#pieces) {
      if (this.#pieces.size <= MOST_KEPT) break;
      this.painter.gl.deleteTexture(old.picture ?? null);
      this.#pieces.delete(oldKey);
    }
    return piece;
  }

  /**
   * @param {string} address
   * @param {Piece} piece
   */
  async #load(address, piece) {
    const { gl } = this.painter;
    piece.stale = false;
    this.#loading++;
    try {
      const response = await call(`${address}/ground?level=${piece.level}&column=${piece.column}&row=${piece.row}`);
      const pixels = new Uint8Array(await response.arrayBuffer());
      piece.picture ??= texture(gl, gl.LINEAR);
      gl.bindTexture(gl.TEXTURE_2D, piece.picture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, SIDE, SIDE, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    } catch {
      // The scene has gone, and its next frame says why.
    }
    this.#loading--;
    this.redraw();
  }
}
