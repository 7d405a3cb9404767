// The little that every WebGL page needs.

/**
 * Returns a canvas's context, or throws an error that a user can read.
 * @param {HTMLCanvasElement} canvas
 * @param {WebGLContextAttributes} [options]
 * @returns {WebGL2RenderingContext}
 */
export function context(canvas, options) {
  const gl = canvas.getContext("webgl2", options);
  if (!gl) throw new Error("This browser has no WebGL 2, which this page draws with.");
  return gl;
}

/**
 * Gives a canvas as many pixels as it has on the screen, and draws on all of them.
 * @param {WebGL2RenderingContext} gl
 * @param {HTMLCanvasElement} canvas
 */
export function fit(gl, canvas) {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  gl.viewport(0, 0, width, height);
}

/** A pair of shaders. Their sources leave out the version and the precision. */
export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.program = gl.createProgram();
    const log = [this.#attach(gl.VERTEX_SHADER, vertex), this.#attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([...log, gl.getProgramInfoLog(this.program)].join("\n"));
    }
  }

  /**
   * @param {number} type
   * @param {string} source
   * @returns {string} what the compiler says
   */
  #attach(type, source) {
    const shader = this.gl.createShader(type);
    if (!shader) return "";
    this.gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${source}`);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
    return this.gl.getShaderInfoLog(shader) ?? "";
  }

  use() {
    this.gl.useProgram(this.program);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    return this.#uniforms.get(name) ?? null;
  }

  /**
   * Has a sampler read a texture.
   * @param {string} name
   * @param {number} unit
   * @param {WebGLTexture} texture
   */
  sample(name, unit, texture) {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    this.gl.uniform1i(this.uniform(name), unit);
  }
}

/**
 * Makes a texture with no picture yet, and leaves it bound.
 * @param {WebGL2RenderingContext} gl
 * @param {number} [filter]
 * @returns {WebGLTexture}
 */
export function texture(gl, filter = gl.NEAREST) {
  const made = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, made);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return made;
}

/** A buffer of records of floats, each of which is a vertex or else an instance. */
export class Records {
  count = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number[]} sizes of the attributes, which have the locations from 0 on
   * @param {boolean} [instanced]
   */
  constructor(gl, sizes, instanced = false) {
    this.gl = gl;
    this.floats = sizes.reduce((sum, size) => sum + size, 0);
    this.array = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    let offset = 0;
    sizes.forEach((size, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * this.floats, 4 * offset);
      gl.vertexAttribDivisor(location, instanced ? 1 : 0);
      offset += size;
    });
  }

  /** @param {Float32Array} data */
  fill(data) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.buffer);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, data, this.gl.DYNAMIC_DRAW);
    this.count = data.length / this.floats;
  }

  bind() {
    this.gl.bindVertexArray(this.array);
  }

  dispose() {
    this.gl.deleteVertexArray(this.array);
    this.gl.deleteBuffer(this.buffer);
  }
}
