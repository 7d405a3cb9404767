/** @import { Vector } from "./types.js" */

/**
 * @param {Vector} a
 * @param {Vector} b
 */
function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Parallel projection. By default it is the game's own, in which height moves a point up by half of itself. */
export class Camera {
  /** @type {Vector} */
  centre = [0, 0, 0];
  /** The page's pixels to one of the world's. */
  zoom = 1;
  /** @type {Vector} */
  right = [1, 0, 0];
  /** @type {Vector} */
  up = [0, 0.5, -1];
  /** @type {Vector} */
  near = [0, 0.01, 1];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * Looks from a direction, in radians. At a yaw of 0 that is the south.
   * @param {number} yaw
   * @param {number} pitch
   */
  orbit(yaw, pitch) {
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = [-Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), -Math.cos(yaw) * Math.sin(pitch)];
    this.near = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  }

  /** What a pixel of the world measures in clip space, across and up. */
  get pixel() {
    return [(2 * this.zoom) / this.canvas.clientWidth, (2 * this.zoom) / this.canvas.clientHeight];
  }

  /** By rows. */
  get matrix() {
    const [across = 0, upward = 0] = this.pixel;
    const depth = 4000 + this.canvas.clientHeight / this.zoom;
    /** @type {(axis: Vector, scale: number) => number[]} */
    const row = (axis, scale) => [...axis, -dot(axis, this.centre)].map((n) => n * scale);
    return [...row(this.right, across), ...row(this.up, upward), ...row(this.near, -1 / depth), 0, 0, 0, 1];
  }

  /**
   * Returns where on the canvas a point is.
   * @param {Vector} point
   */
  project(point) {
    return {
      x: this.canvas.clientWidth / 2 + this.zoom * (dot(this.right, point) - dot(this.right, this.centre)),
      y: this.canvas.clientHeight / 2 - this.zoom * (dot(this.up, point) - dot(this.up, this.centre)),
    };
  }

  /**
   * Returns the point of some height that is at a place on the canvas.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   * @returns {Vector}
   */
  unproject(x, y, height) {
    const { right, up, centre } = this;
    const across = (x - this.canvas.clientWidth / 2) / this.zoom;
    const upward = (this.canvas.clientHeight / 2 - y) / this.zoom - up[1] * (height - centre[1]);
    const determinant = right[0] * up[2] - right[2] * up[0];
    return [centre[0] + (across * up[2] - upward * right[2]) / determinant, height, centre[2] + (upward * right[0] - across * up[0]) / determinant];
  }
}
