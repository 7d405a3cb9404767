/** @import {Area, Point} from "./types.js" */

/**
 * @param {number} n
 * @param {number} least
 * @param {number} most
 */
export const clamp = (n, least, most) => Math.max(least, Math.min(n, most));

/** @param {Point} p */
export const rounded = (p) => ({ x: Math.round(p.x), z: Math.round(p.z) });

/** @param {Point} p */
export const keyOf = (p) => `${p.x} ${p.z}`;

/**
 * @param {Area} area
 * @param {number} factor
 * @returns {Area}
 */
export const scaled = (area, factor) => ({ x: area.x * factor, z: area.z * factor, width: area.width * factor, height: area.height * factor });

/**
 * @param {Area} area
 * @param {number} by
 * @returns {Area}
 */
export const widened = (area, by) => ({ x: area.x - by, z: area.z - by, width: area.width + 2 * by, height: area.height + 2 * by });

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Area}
 */
export const between = (a, b) => ({ x: Math.min(a.x, b.x), z: Math.min(a.z, b.z), width: Math.abs(a.x - b.x), height: Math.abs(a.z - b.z) });

/**
 * @param {Area} a
 * @param {Area} b
 */
export const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.z < b.z + b.height && b.z < a.z + a.height;

/**
 * @param {Area} area
 * @param {Point} p
 */
export const holds = (area, p) => overlap(area, { ...p, width: 0, height: 0 });

/**
 * Returns the steps of a grid that an area touches, within a size.
 * @param {Area} area
 * @param {number} step
 * @param {Point} size in the area's measure
 * @returns {Area}
 */
export function covering(area, step, size) {
  const x = Math.floor(clamp(area.x, 0, size.x) / step);
  const z = Math.floor(clamp(area.z, 0, size.z) / step);
  return {
    x,
    z,
    width: Math.ceil(clamp(area.x + area.width, 0, size.x) / step) - x,
    height: Math.ceil(clamp(area.z + area.height, 0, size.z) / step) - z,
  };
}

/**
 * @param {Area} area
 * @returns {Generator<Point>}
 */
export function* pointsOf(area) {
  for (let z = area.z; z < area.z + area.height; z++) {
    for (let x = area.x; x < area.x + area.width; x++) yield { x, z };
  }
}

/**
 * Returns points a step apart on the way from one to another, without the first.
 * @param {Point} from
 * @param {Point} to
 * @param {number} step
 * @returns {Point[]}
 */
export function along(from, to, step) {
  const length = Math.hypot(to.x - from.x, to.z - from.z);
  return Array.from({ length: Math.floor(length / step) }, (_, i) => {
    const share = ((i + 1) * step) / length;
    return { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share };
  });
}

/** @type {Record<string, Point>} */
export const NUDGES = { ArrowLeft: { x: -1, z: 0 }, ArrowRight: { x: 1, z: 0 }, ArrowUp: { x: 0, z: -1 }, ArrowDown: { x: 0, z: 1 } };

/**
 * @template {Point} T
 * @param {T} p
 * @param {Point} by
 * @returns {T}
 */
export const shifted = (p, by) => ({ ...p, x: p.x + by.x, z: p.z + by.z });
