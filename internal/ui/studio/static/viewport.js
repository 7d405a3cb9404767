// Pans and zooms a map's picture.

import { find } from "./dom.js";
import { onKeys, viewKeys } from "./keys.js";
import { clamp } from "./map/geometry.js";

const viewport = find(document, ".viewport", HTMLElement);
const image = find(viewport, "img", HTMLImageElement);
const view = { x: 0, y: 0, zoom: 1 };
const MOST_ZOOM = 16;
const ZOOM_STEP = 1.25;

/**
 * Moves the picture, but no farther than brings its edge to the viewport's.
 * @param {number} dx
 * @param {number} dy
 * @returns {void}
 */
function pan(dx, dy) {
  if (!image.naturalWidth) return;
  // The picture keeps its proportions, so it may fill only a part of its element.
  const fit = Math.min(viewport.clientWidth / image.naturalWidth, viewport.clientHeight / image.naturalHeight);
  const reachX = Math.max(0, (image.naturalWidth * fit * view.zoom - viewport.clientWidth) / 2);
  const reachY = Math.max(0, (image.naturalHeight * fit * view.zoom - viewport.clientHeight) / 2);
  view.x = clamp(view.x + dx, -reachX, reachX);
  view.y = clamp(view.y + dy, -reachY, reachY);
  image.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
}

/**
 * Zooms about a point, given from the viewport's centre.
 * @param {number} factor
 * @param {number} [atX]
 * @param {number} [atY]
 * @returns {void}
 */
function zoomBy(factor, atX = 0, atY = 0) {
  const zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
  const growth = zoom / view.zoom - 1;
  view.zoom = zoom;
  pan((view.x - atX) * growth, (view.y - atY) * growth);
}

/** @returns {void} */
function reset() {
  zoomBy(0);
}

onKeys(viewport, { ...viewKeys((across, down) => pan(-across, -down), (inwards) => zoomBy(ZOOM_STEP ** inwards)), 0: reset });
viewport.addEventListener("pointerdown", (event) => viewport.setPointerCapture(event.pointerId));
viewport.addEventListener("pointermove", (event) => {
  if (viewport.hasPointerCapture(event.pointerId)) pan(event.movementX, event.movementY);
});
viewport.addEventListener("wheel", (event) => {
  event.preventDefault();
  const box = viewport.getBoundingClientRect();
  const factor = event.deltaY < 0 ? ZOOM_STEP : 1 / ZOOM_STEP;
  zoomBy(factor, event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2);
});
find(document, "#reset-view", HTMLButtonElement).addEventListener("click", reset);
image.addEventListener("load", () => pan(0, 0));
addEventListener("resize", () => pan(0, 0));
