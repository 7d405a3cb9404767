// Draws frames. Each model is one call for all its copies, which the shader poses from a table.

import { context, fit, Program, Records, texture } from "../gl.js";
import * as shaders from "./shaders.js";

/** @import { Camera } from "./camera.js" */
/** @import { Frame, Span } from "./types.js" */

const SPRITE = [3, 2];

export class Painter {
  /** Is added to every side's number. */
  sideShift = 0;
  /** How much the models that the game leaves unshaded are shaded, from 0 to 1. */
  relief = 0;
  /** @type {Map<number, Records>} */
  #meshes = new Map();
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Uint8Array} */
  #lastData = new Uint8Array();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    const gl = context(canvas, { alpha: false, stencil: true, antialias: false });
    this.gl = gl;
    this.canvas = canvas;
    this.camera = camera;
    this.programs = {
      model: new Program(gl, shaders.modelVertex, shaders.modelFragment),
      sprite: new Program(gl, shaders.spriteVertex, shaders.spriteFragment),
      stroke: new Program(gl, shaders.strokeVertex, shaders.strokeFragment),
    };
    this.atlas = texture(gl);
    this.cells = texture(gl);
    this.poses = texture(gl);
    this.flat = new Records(gl, SPRITE, true);
    this.upright = new Records(gl, SPRITE, true);
    this.sprites = new Records(gl, SPRITE, true);
    this.strokes = new Records(gl, [3, 3, 4, 1], true);
  }

  /**
   * Takes a frame in, and reports whether it looks different from the last.
   * @param {Frame} frame
   * @param {Uint8Array<ArrayBuffer>} data
   */
  take(frame, data) {
    const { gl } = this;
    const last = this.#lastData;
    this.#frame = frame;
    this.#lastData = data;
    if (!frame.atlas && !frame.scenery && last.length === data.length && data.every((byte, i) => byte === last[i])) return false;

    /** @param {Span} span */
    const floats = ([start, length]) => new Float32Array(data.buffer, data.byteOffset + start, length / 4);
    gl.bindTexture(gl.TEXTURE_2D, this.atlas);
    if (frame.atlas) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, frame.atlas, frame.atlas, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      for (const mesh of this.#meshes.values()) mesh.dispose();
      this.#meshes.clear();
    }
    for (const { area, pixels } of frame.pictures ?? []) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, ...area, gl.RGBA, gl.UNSIGNED_BYTE, data, pixels[0]);
    }
    for (const { id, vertices } of frame.meshes ?? []) {
      const mesh = new Records(gl, [3, 2, 3]);
      mesh.fill(floats(vertices));
      this.#meshes.set(id, mesh);
    }
    if (frame.scenery) {
      this.flat.fill(floats(frame.scenery[0]));
      this.upright.fill(floats(frame.scenery[1]));
    }
    this.sprites.fill(floats(frame.sprites));
    this.strokes.fill(floats(frame.strokes));
    this.#fillTable(this.cells, floats(frame.cells));
    this.#fillTable(this.poses, floats(frame.poses));
    return true;
  }

  /**
   * @param {WebGLTexture} table
   * @param {Float32Array} numbers
   */
  #fillTable(table, numbers) {
    const { gl } = this;
    const rows = Math.max(1, Math.ceil(numbers.length / 4 / shaders.TABLE_WIDTH));
    const padded = new Float32Array(rows * 4 * shaders.TABLE_WIDTH);
    padded.set(numbers);
    gl.bindTexture(gl.TEXTURE_2D, table);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, shaders.TABLE_WIDTH, rows, 0, gl.RGBA, gl.FLOAT, padded);
  }

  /**
   * Makes a program the present one, with what all of them need.
   * @param {Program} program
   */
  use(program) {
    const { gl, camera } = this;
    program.use();
    gl.uniformMatrix4fv(program.uniform("camera"), true, camera.matrix);
    gl.uniform2fv(program.uniform("pixel"), camera.pixel);
    program.sample("atlas", 0, this.atlas);
    program.sample("cells", 1, this.cells);
    gl.bindVertexArray(null);
  }

  /** @param {() => void} drawGround */
  draw(drawGround) {
    const { gl, programs } = this;
    fit(gl, this.canvas);
    gl.depthMask(true);
    gl.clearColor(0.125, 0.15, 0.18, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    if (!this.#frame) return;
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    // As in the game, the ground hides nothing.
    drawGround();
    this.#drawQuads(programs.sprite, this.flat);

    // The stencil lets no pixel be darkened twice.
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, 0, 0xff);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
    this.#drawModels(this.#frame, true);
    gl.disable(gl.STENCIL_TEST);

    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    this.#drawModels(this.#frame, false);
    gl.depthMask(false);
    this.#drawQuads(programs.sprite, this.upright);
    gl.disable(gl.DEPTH_TEST);
    this.#drawQuads(programs.sprite, this.sprites);
    this.#drawQuads(programs.stroke, this.strokes);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} shadows
   */
  #drawModels(frame, shadows) {
    const { gl } = this;
    const program = this.programs.model;
    this.use(program);
    program.sample("poses", 2, this.poses);
    gl.uniform1i(program.uniform("shadow"), Number(shadows));
    gl.uniform1i(program.uniform("sideShift"), this.sideShift);
    gl.uniform1f(program.uniform("relief"), this.relief);
    gl.uniform1f(program.uniform("sea"), frame.sea);
    for (const batch of frame.batches ?? []) {
      const mesh = this.#meshes.get(batch.mesh);
      if (!mesh) continue;
      mesh.bind();
      gl.uniform1i(program.uniform("first"), batch.first);
      gl.uniform1i(program.uniform("stride"), batch.stride);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, mesh.count, batch.count);
    }
  }

  /**
   * @param {Program} program
   * @param {Records} records
   */
  #drawQuads(program, records) {
    if (records.count === 0) return;
    this.use(program);
    this.gl.uniform1f(program.uniform("thinnest"), 1 / this.camera.zoom);
    records.bind();
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, records.count);
  }
}
