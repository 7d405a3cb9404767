/** @import {Area} from "./types.js" */
import { texture } from "../gl.js";

/** No feature's picture is larger. */
const SIDE = 2048;

/** Packs pictures into few textures, in rows. */
export class Atlas {
  /** @type {Map<ImageBitmap, {texture: WebGLTexture, part: Area}>} */
  #places = new Map();
  /** @type {WebGLTexture | null} */
  #page = null;
  #x = 0;
  #z = 0;
  #rowHeight = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** @param {ImageBitmap} bitmap */
  place(bitmap) {
    const known = this.#places.get(bitmap);
    if (known) return known;
    const { gl } = this;
    const { width, height } = bitmap;
    if (this.#x + width > SIDE) [this.#x, this.#z, this.#rowHeight] = [0, this.#z + this.#rowHeight, 0];
    if (!this.#page || this.#z + height > SIDE) {
      this.#page = texture(gl, gl.LINEAR);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, SIDE, SIDE);
      [this.#x, this.#z, this.#rowHeight] = [0, 0, 0];
    }
    gl.bindTexture(gl.TEXTURE_2D, this.#page);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, this.#x, this.#z, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    const place = { texture: this.#page, part: { x: this.#x / SIDE, z: this.#z / SIDE, width: width / SIDE, height: height / SIDE } };
    this.#places.set(bitmap, place);
    const gap = 1;
    this.#x += width + gap;
    this.#rowHeight = Math.max(this.#rowHeight, height + gap);
    return place;
  }
}
