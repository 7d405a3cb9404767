/** @import {Area} from "./map/types.js" */
import { Program, Records } from "./gl.js";

const VERTEX = `
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 part;
uniform vec4 view;
out vec2 at;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  at = part.xy + corner * part.zw;
  vec2 shown = (place.xy + corner * place.zw - view.xy) / view.zw;
  gl_Position = vec4(2.0 * shown.x - 1.0, 1.0 - 2.0 * shown.y, 0.0, 1.0);
}`;

const FRAGMENT = `
uniform sampler2D picture;
in vec2 at;
out vec4 color;
void main() { color = texture(picture, at); }`;

/** Draws parts of textures in order, with one call for each run of one texture. */
export class Quads {
  /** @type {number[]} */
  #waiting = [];
  /** @type {WebGLTexture | null} */
  #texture = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.records = new Records(gl, [4, 4], true);
  }

  /** @param {Area} view */
  begin(view) {
    this.program.use();
    this.gl.uniform4f(this.program.uniform("view"), view.x, view.z, view.width, view.height);
  }

  /**
   * @param {WebGLTexture} texture
   * @param {Area} place in pixels of the map's picture
   * @param {Area} [part] of the texture, from 0 to 1
   */
  add(texture, place, part = { x: 0, z: 0, width: 1, height: 1 }) {
    if (texture !== this.#texture) this.flush();
    this.#texture = texture;
    this.#waiting.push(place.x, place.z, place.width, place.height, part.x, part.z, part.width, part.height);
  }

  flush() {
    if (!this.#texture || this.#waiting.length === 0) return;
    this.program.sample("picture", 0, this.#texture);
    this.records.bind();
    this.records.fill(new Float32Array(this.#waiting));
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, this.records.count);
    this.#waiting.length = 0;
  }
}
