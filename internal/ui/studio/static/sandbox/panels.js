// Parts of a page that are brought up to date many times a second. Each touches only what has changed, so that clicks and focus survive.

import { button, element, find, rebuild } from "../dom.js";

/** @import { UnitDetail } from "./types.js" */

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {(string | number)[][]} rows
 */
export function setRows(body, rows) {
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((cells, i) => {
    const row = body.rows.item(i) ?? body.insertRow();
    cells.forEach((text, k) => setText(row.cells.item(k) ?? row.insertCell(), String(text)));
  });
}

/**
 * Lists a unit's weapons with what each is doing.
 * @param {HTMLElement} list
 * @param {UnitDetail["weapons"]} weapons
 * @param {(slot: number) => void} [fire] gives each a button
 */
export function showWeapons(list, weapons, fire) {
  rebuild(list, weapons.map((w) => `${w.slot} ${w.name}`).join(), () =>
    weapons.map((w) => element("li", "", fire ? button(`Fire ${w.name}`, () => fire(w.slot)) : w.name, element("small", ""))),
  );
  weapons.forEach((weapon, i) => {
    const why = find(list, `li:nth-child(${i + 1}) small`, HTMLElement);
    setText(why, `Fired ${weapon.shots}; ${weapon.why}`);
    why.classList.toggle("stuck", weapon.stuck);
  });
}

/**
 * Returns a canvas's context, cleared, and measuring in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function clearedPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
