/** @import {Area, Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */

export const INK = { chosen: "#5ee0ff", good: "#7dff8a", bad: "#ff5555", faint: "#ffffffa0", grid: "#00000055", missing: "#ff30ff" };

/** Draws lines and labels over the scene. Places are in pixels of the map's picture. */
export class Marks {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  begin() {
    const { canvas, pen, camera } = this;
    const [width, height] = [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    pen.reset();
    const scale = camera.zoom * devicePixelRatio;
    const { x, z } = camera.visible;
    pen.setTransform(scale, 0, 0, scale, -x * scale, -z * scale);
  }

  /**
   * @param {string} ink
   * @param {number} width in pixels of the screen
   */
  #stroke(ink, width) {
    // A dark rim lets a light line show on sand and snow.
    this.pen.strokeStyle = "#00000050";
    this.pen.lineWidth = (width + 2) / this.camera.zoom;
    if (ink !== INK.grid) this.pen.stroke();
    this.pen.strokeStyle = ink;
    this.pen.lineWidth = width / this.camera.zoom;
    this.pen.stroke();
  }

  /**
   * @param {Area[]} areas
   * @param {string} ink
   * @param {number} [width]
   */
  outline(areas, ink, width = 1.5) {
    this.pen.beginPath();
    for (const area of areas) this.pen.rect(area.x, area.z, area.width, area.height);
    this.#stroke(ink, width);
  }

  /**
   * @param {Area} area
   * @param {string} ink
   */
  shade(area, ink) {
    this.pen.fillStyle = ink;
    this.pen.fillRect(area.x, area.z, area.width, area.height);
  }

  /**
   * @param {Point[][]} paths
   * @param {string} ink
   * @param {number} [width]
   */
  lines(paths, ink, width = 1) {
    this.pen.beginPath();
    for (const path of paths) path.forEach((p, i) => (i === 0 ? this.pen.moveTo(p.x, p.z) : this.pen.lineTo(p.x, p.z)));
    this.#stroke(ink, width);
  }

  /**
   * @param {ImageBitmap} bitmap
   * @param {Area} area
   * @param {number} [opacity]
   */
  ghost(bitmap, area, opacity = 0.8) {
    this.pen.globalAlpha = opacity;
    this.pen.drawImage(bitmap, area.x, area.z, area.width, area.height);
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} ink
   */
  arrow(from, to, ink) {
    const [back, length] = [Math.atan2(from.z - to.z, from.x - to.x), 10 / this.camera.zoom];
    const barb = (/** @type {number} */ side) => ({ x: to.x + length * Math.cos(back + side), z: to.z + length * Math.sin(back + side) });
    this.lines([[from, to], [barb(-0.45), to, barb(0.45)]], ink, 1.5);
  }

  /**
   * Writes beside a point, in letters that keep their size on the screen.
   * @param {Point} at
   * @param {string} text
   * @param {string} ink
   */
  label(at, text, ink) {
    const { pen } = this;
    pen.save();
    pen.translate(at.x, at.z);
    pen.scale(1 / this.camera.zoom, 1 / this.camera.zoom);
    Object.assign(pen, { fillStyle: ink, strokeStyle: "#000", lineWidth: 3, lineJoin: "round", font: "bold 12px system-ui", textBaseline: "top" });
    pen.strokeText(text, 6, 6);
    pen.fillText(text, 6, 6);
    pen.restore();
  }

  /**
   * Draws a numbered disc, which keeps its size on the screen.
   * @param {Point} at
   * @param {number} number
   * @param {string} ink
   */
  badge(at, number, ink) {
    const { pen } = this;
    pen.save();
    pen.translate(at.x, at.z);
    pen.scale(1 / this.camera.zoom, 1 / this.camera.zoom);
    pen.beginPath();
    pen.arc(0, 0, BADGE_RADIUS, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: ink, strokeStyle: "#000", lineWidth: 2, font: "bold 13px system-ui", textAlign: "center", textBaseline: "middle" });
    pen.fill();
    pen.stroke();
    pen.fillStyle = "#000";
    pen.fillText(String(number), 0, 1);
    pen.restore();
  }
}

/** In pixels of the screen. */
export const BADGE_RADIUS = 12;
