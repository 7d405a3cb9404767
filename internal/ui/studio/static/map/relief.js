/** @import {Area, Shade, State} from "./types.js" */
/** @import {Model} from "./model.js" */
import { Program, texture } from "../gl.js";
import { covering } from "./geometry.js";
import { CELL } from "./types.js";

// Each instance is a strip of cells, lifted by its heights as the game shows ground.
const VERTEX = `
uniform sampler2D cells;
uniform vec4 view;
uniform ivec3 grid;
out vec2 at;
void main() {
  ivec2 size = textureSize(cells, 0);
  ivec2 corner = min((grid.xy + ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1))) * grid.z, size);
  float height = 255.0 * texelFetch(cells, min(corner, size - 1), 0).r;
  at = vec2(corner);
  vec2 shown = (16.0 * at - vec2(0.0, height / 2.0) - view.xy) / view.zw;
  gl_Position = vec4(2.0 * shown.x - 1.0, 1.0 - 2.0 * shown.y, 0.0, 1.0);
}`;

const FRAGMENT = `
uniform sampler2D cells, verdicts;
uniform vec4 legend[8];
uniform float sea, contours;
uniform bool hasOverlay;
in vec2 at;
out vec4 color;
void cover(vec3 paint, float opacity) { color = vec4(paint * opacity, opacity) + color * (1.0 - opacity); }
float corner(ivec2 cell) { return 255.0 * texelFetch(cells, min(cell, textureSize(cells, 0) - 1), 0).r; }
void main() {
  ivec2 cell = ivec2(at);
  vec2 within = fract(at);
  vec4 corners = vec4(corner(cell), corner(cell + ivec2(1, 0)), corner(cell + ivec2(0, 1)), corner(cell + ivec2(1, 1)));
  float height = mix(mix(corners.x, corners.y, within.x), mix(corners.z, corners.w, within.x), within.y);
  color = vec4(0.0);
  if (height < sea - 0.01) cover(vec3(0.0, 0.35, 1.0), 0.35);
  if (hasOverlay) {
    vec4 shade = legend[int(255.0 * texelFetch(verdicts, cell, 0).r + 0.5)];
    cover(shade.rgb, shade.a);
  }
  // Lines lie between whole heights, so that level ground is never one.
  float steps = (height + 0.5) / max(contours, 1.0);
  float line = 1.0 - smoothstep(0.0, 1.0, abs(steps - round(steps)) / max(fwidth(steps), 0.0001));
  if (contours > 0.0) {
    float lit = (corners.y + corners.z + 2.0 * corners.w - 4.0 * corners.x) / 100.0;
    cover(vec3(step(0.0, lit)), min(abs(lit), 0.3));
    cover(vec3(1.0, 0.95, 0.7), 0.6 * line);
  }
  if (texelFetch(cells, cell, 0).g > 0.5) cover(vec3(0.9, 0.1, 0.6), mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 3.0 ? 0.75 : 0.25);
}`;

/** Draws what lies on the ground: contours, the sea, voids and an overlay. */
export class Relief {
  #hasOverlay = false;
  #hasVoids = false;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.noAttributes = gl.createVertexArray();
    this.verdicts = texture(gl);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, 1, 1, 0, gl.RED, gl.UNSIGNED_BYTE, new Uint8Array(1));
    this.cells = texture(gl);
  }

  /**
   * @param {Model} model
   * @param {Pick<State, "whole" | "blocks">} changes
   */
  update(model, { whole, blocks }) {
    const { gl } = this;
    const { width, height } = model.state;
    gl.bindTexture(gl.TEXTURE_2D, this.cells);
    if (whole) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG8, width, height, 0, gl.RG, gl.UNSIGNED_BYTE, model.cells);
      this.#hasOverlay = false;
      this.#hasVoids = model.cells.some((value, i) => i % 2 === 1 && value > 0);
      return;
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, width);
    for (const { area, voids } of blocks) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, area.x, area.z, area.width, area.height, gl.RG, gl.UNSIGNED_BYTE, model.cells, 2 * (area.z * width + area.x));
      this.#hasVoids ||= Boolean(voids);
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  }

  /** @param {{width: number, height: number, legend: Shade[], verdicts: Uint8Array} | null} overlay */
  setOverlay(overlay) {
    const { gl } = this;
    this.#hasOverlay = overlay !== null;
    if (!overlay) return;
    gl.bindTexture(gl.TEXTURE_2D, this.verdicts);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, overlay.width, overlay.height, 0, gl.RED, gl.UNSIGNED_BYTE, overlay.verdicts);
    this.program.use();
    const colors = overlay.legend.flatMap(({ color }) => [1, 3, 5, 7].map((at) => parseInt(color.slice(at, at + 2), 16) / 255));
    gl.uniform4fv(this.program.uniform("legend"), colors);
  }

  /**
   * @param {Model} model
   * @param {Area} view
   * @param {{sea: boolean, contours: number}} shown contours is the height between two, or 0
   */
  draw(model, view, shown) {
    if (!shown.sea && !shown.contours && !this.#hasOverlay && !this.#hasVoids) return;
    const { gl, program } = this;
    const mostStrips = 160;
    const step = Math.ceil(Math.min(Math.max(view.width, view.height), Math.max(model.size.x, model.size.z)) / CELL / mostStrips);
    const highestLift = 128;
    const grid = covering({ ...view, height: view.height + highestLift }, step * CELL, model.size);
    program.use();
    program.sample("verdicts", 1, this.verdicts);
    program.sample("cells", 0, this.cells);
    gl.uniform4f(program.uniform("view"), view.x, view.z, view.width, view.height);
    gl.uniform3i(program.uniform("grid"), grid.x, grid.z, step);
    gl.uniform1f(program.uniform("sea"), shown.sea ? model.state.sea_level : 0);
    gl.uniform1f(program.uniform("contours"), shown.contours);
    gl.uniform1i(program.uniform("hasOverlay"), Number(this.#hasOverlay));
    gl.bindVertexArray(this.noAttributes);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (grid.width + 1), grid.height);
  }
}
