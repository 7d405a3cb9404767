/** @import {Area, Point} from "./types.js" */
import { clamp } from "./geometry.js";

const MOST_ZOOM = 6;

/** Which part of the map's picture is shown. */
export class Camera {
  /** The pixel of the picture that is in the middle of the view. */
  x = 0;
  z = 0;
  zoom = 1;
  /** @type {{zoom: number, screen: Point} | null} */
  #goal = null;
  #lastStep = 0;

  /**
   * @param {HTMLElement} view
   * @param {() => Point} mapSize
   * @param {() => void} moved
   */
  constructor(view, mapSize, moved) {
    this.view = view;
    this.mapSize = mapSize;
    this.moved = moved;
  }

  /** @returns {Area} */
  get visible() {
    const [width, height] = [this.view.clientWidth / this.zoom, this.view.clientHeight / this.zoom];
    return { x: this.x - width / 2, z: this.z - height / 2, width, height };
  }

  get #fittingZoom() {
    const size = this.mapSize();
    return Math.max(0.005, 0.96 * Math.min(this.view.clientWidth / size.x, this.view.clientHeight / size.z));
  }

  /** @param {Point} screen in CSS pixels of the view */
  toPicture(screen) {
    const { x, z } = this.visible;
    return { x: x + screen.x / this.zoom, z: z + screen.z / this.zoom };
  }

  /**
   * @param {Point} centre
   * @param {number} [zoom]
   */
  lookAt(centre, zoom = this.zoom) {
    const size = this.mapSize();
    this.x = clamp(centre.x, 0, size.x);
    this.z = clamp(centre.z, 0, size.z);
    this.zoom = this.#allowed(zoom);
    this.moved();
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    return clamp(zoom, Math.min(1, this.#fittingZoom / 2), MOST_ZOOM);
  }

  showAll() {
    const size = this.mapSize();
    this.#goal = null;
    this.lookAt({ x: size.x / 2, z: size.z / 2 }, this.#fittingZoom);
  }

  /**
   * Moves the view by CSS pixels.
   * @param {number} x
   * @param {number} z
   */
  pan(x, z) {
    this.lookAt({ x: this.x + x / this.zoom, z: this.z + z / this.zoom });
  }

  /**
   * Starts to zoom, keeping one point of the view still.
   * @param {number} factor
   * @param {Point} [screen]
   */
  zoomBy(factor, screen = { x: this.view.clientWidth / 2, z: this.view.clientHeight / 2 }) {
    if (!this.#goal) this.#lastStep = performance.now();
    this.#goal = { zoom: this.#allowed((this.#goal?.zoom ?? this.zoom) * factor), screen };
    this.moved();
  }

  /** Carries a zoom on for one frame. */
  step() {
    if (!this.#goal) return;
    const { zoom: goal, screen } = this.#goal;
    const easing = 60; // milliseconds
    const share = 1 - Math.exp((this.#lastStep - performance.now()) / easing);
    this.#lastStep = performance.now();
    let zoom = this.zoom * (goal / this.zoom) ** share;
    if (Math.abs(zoom / goal - 1) < 0.004) [zoom, this.#goal] = [goal, null];
    const still = this.toPicture(screen);
    const kept = this.zoom / zoom;
    this.lookAt({ x: still.x + (this.x - still.x) * kept, z: still.z + (this.z - still.z) * kept }, zoom);
  }
}
