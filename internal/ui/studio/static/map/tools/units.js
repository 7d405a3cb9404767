/** @import {Area, PlacedUnit, Point, Tool, UnitEntry} from "../types.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Marks} from "../marks.js" */
import { address } from "../api.js";
import { between, holds, overlap, rounded, widened } from "../geometry.js";
import { INK } from "../marks.js";
import { button, choose, chosen, input, part, say } from "../page.js";
import { Palette } from "../palette.js";
import { showFields } from "../settings.js";
import { CELL } from "../types.js";

/** By the number of the player. */
const PLAYER_INK = ["", "#4da3ff", "#ff5040"];

/** @type {Record<string, string>} */
const ROUTE_INK = { m: "#7dff8a", p: "#5ee0ff", a: "#ff5555", u: "#ffe14d", b: "#ffe14d", g: "#ffffff", i: "#ffffff", wa: "#c19bff" };

/** @type {Record<string, string>} */
const ORDER_HINTS = {
  m: "Click each place that the selected units move to.",
  p: "Click each point of their patrol.",
  a: "Click the ground that they attack.",
  g: "Click the unit that they guard.",
};

const TURN = 15;
const SOUTH = 180;

/**
 * Returns the Angle, in steps of TURN degrees, at which a unit at one point faces another.
 * @param {Point} from
 * @param {Point} to
 */
function facing(from, to) {
  const degrees = (Math.atan2(from.x - to.x, from.z - to.z) * 180) / Math.PI;
  return (Math.round(degrees / TURN) * TURN + 360) % 360;
}

/** The tools for a mission's units. */
export class Units {
  /** @type {number[]} places in the schema's list */
  #selection = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Palette<UnitEntry>} */
    this.palette = new Palette("units", {
      picture: (entry) => address("/unit", { unit: entry.name }),
      caption: (entry) => entry.title,
      describe: (entry) => `${entry.name}: ${entry.title}, ${entry.description}`,
      changed: () => editor.redrawMarks(),
      none: "This install defines no units.",
    });
    this.palette.fill(editor.library.placeable);
    let shown = { schema: 0, count: 0 };
    editor.onState.push(() => {
      // Once units have gone, the numbers mean others.
      if (shown.schema !== editor.schemaNumber || shown.count > this.#all.length) this.#selection = [];
      shown = { schema: editor.schemaNumber, count: this.#all.length };
      this.#showSelection();
    });
    editor.overMap.push((marks) => this.#draw(marks));
    part("unit-keys").addEventListener("change", ({ target }) => this.#set(target));
    button("delete-units").addEventListener("click", () => this.#send({ remove: true }));
    button("clear-orders").addEventListener("click", () => this.#send({ set: { InitialMission: "" } }));
    button("share-units").addEventListener("click", () => this.#send({ copy_to: this.#difficulties }));
  }

  get #all() {
    return this.editor.schema.units ?? [];
  }

  get #difficulties() {
    return this.editor.model.state.schemas.flatMap((schema, i) => (schema.units ? [i] : []));
  }

  get #edited() {
    return input("every-difficulty").checked ? this.#difficulties : [];
  }

  /** @param {number[]} numbers */
  select(numbers) {
    this.#selection = [...new Set(numbers)];
    this.#showSelection();
    this.editor.redrawMarks();
  }

  /** A field is empty where the selected units differ. */
  #showSelection() {
    const units = this.#selection.map((number) => this.#all[number]);
    part("unit-keys").hidden = units.length === 0;
    const shared = (units[0]?.fields ?? []).filter(({ key, value }) =>
      units.every((unit) => unit.fields.some((field) => field.key.toLowerCase() === key.toLowerCase() && field.value === value)),
    );
    showFields(part("unit-keys"), shared, `${this.editor.schemaNumber} ${this.#selection}`);
  }

  /** @param {object} change */
  async #send(change) {
    const numbers = this.#selection;
    if (numbers.length === 0) say("Select some units first.");
    return numbers.length > 0 && this.editor.session.send({ units: { schema: this.editor.schemaNumber, numbers, also: this.#edited, ...change } });
  }

  /** @param {EventTarget | null} field */
  async #set(field) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement) || !field.dataset.key) return;
    field.ariaInvalid = (await this.#send({ set: { [field.dataset.key]: field.value } })) ? null : "true";
  }

  /**
   * @param {PlacedUnit} unit
   * @returns {Area}
   */
  #footprint({ at, size }) {
    const middle = this.editor.model.project(at);
    return { x: middle.x - (size.x * CELL) / 2, z: middle.z - (size.z * CELL) / 2, width: size.x * CELL, height: size.z * CELL };
  }

  /** @param {Point} picture */
  #at(picture) {
    return this.#all.findLastIndex((unit) => holds(widened(this.#footprint(unit), 4 / this.editor.camera.zoom), picture));
  }

  /**
   * @param {Marks} marks
   * @param {{type: string, angle: number, at: Point}} unit
   */
  #drawModel(marks, { type, angle, at }) {
    const picture = this.editor.art.unit(type, Math.round(angle / TURN) * TURN);
    const middle = this.editor.model.project(at);
    if (picture) marks.ghost(picture.bitmap, { ...picture.area, x: middle.x + picture.area.x, z: middle.z + picture.area.z }, 1);
  }

  /** @param {Marks} marks */
  #draw(marks) {
    const { camera, model, tab } = this.editor;
    const near = widened(camera.visible, 256);
    const units = this.#all.filter((unit) => holds(near, unit.at));
    const legibleZoom = 0.2;
    if (camera.zoom > legibleZoom) for (const unit of units) this.#drawModel(marks, unit);
    for (const player of new Set(units.map((unit) => unit.player))) {
      const boxes = units.filter((unit) => unit.player === player).map((unit) => this.#footprint(unit));
      marks.outline(camera.zoom > legibleZoom ? boxes : boxes.map((box) => widened(box, 3 / camera.zoom)), PLAYER_INK[player] ?? INK.missing);
    }
    if (tab !== "mission") return;
    for (const [number, unit] of this.#all.entries()) {
      if (this.#selection.length > 0 && !this.#selection.includes(number)) continue;
      let from = model.project(unit.at);
      for (const { verb, to } of unit.route ?? []) {
        marks.arrow(from, model.project(to), ROUTE_INK[verb]);
        from = model.project(to);
      }
    }
    marks.outline(this.#selection.map((number) => widened(this.#footprint(this.#all[number]), 3 / camera.zoom)), INK.chosen, 2);
  }

  /** @returns {Tool} */
  placeTool() {
    /** @type {{type: string, angle: number, at: Point} | null} */
    let placing = null;
    let angle = SOUTH;
    return {
      hint: () => (this.palette.chosen.length > 0 ? "Click to place it, or drag to say where it faces." : "Choose a unit, or Alt+click one on the map."),
      down: ({ ground, picture, alt }) => {
        const [entry] = this.palette.chosen;
        const picked = this.#all[this.#at(picture)]?.type.toLowerCase();
        if (alt) this.palette.reveal(this.editor.library.placeable.find((unit) => unit.name.toLowerCase() === picked));
        else if (entry) placing = { type: entry.name, angle, at: rounded(ground) };
        else say("Choose a unit first.");
      },
      drag: ({ ground }) => {
        if (placing && Math.hypot(ground.x - placing.at.x, ground.z - placing.at.z) * this.editor.camera.zoom > 8) placing.angle = facing(placing.at, ground);
      },
      up: () => {
        if (!placing) return;
        const set = { Unitname: placing.type, Player: chosen("player"), Angle: String(placing.angle) };
        void this.editor.session.send({ units: { schema: this.editor.schemaNumber, at: placing.at, set, copy_to: this.#edited } });
        [angle, placing] = [placing.angle, null];
      },
      draw: (marks, pointer) => {
        const [entry] = this.palette.chosen;
        if (placing) this.#drawModel(marks, placing);
        else if (entry && pointer) this.#drawModel(marks, { type: entry.name, angle, at: pointer.ground });
      },
    };
  }

  /** @param {string} key */
  #press(key) {
    if (key === "ctrl+a") this.select([...this.#all.keys()]);
    else if (this.#selection.length === 0) return false;
    else if (key === "Delete" || key === "Backspace") void this.#send({ remove: true });
    else if (key === "Escape" && chosen("order") !== "") choose("order", "");
    else if (key === "Escape") this.select([]);
    else if (key === "[" || key === "]") void this.#send({ set: { Angle: String((this.#all[this.#selection[0]].angle + (key === "[" ? TURN : 360 - TURN)) % 360) } });
    else return false;
    return true;
  }

  /** @returns {Tool} */
  selectTool() {
    /** @type {{from: Point, to: Point, moving: boolean} | null} */
    let drag = null;
    const offset = () => (drag?.moving ? rounded({ x: drag.to.x - drag.from.x, z: drag.to.z - drag.from.z }) : { x: 0, z: 0 });
    const verb = () => (this.#selection.length > 0 ? chosen("order") : "");
    return {
      hint: () => {
        if (verb()) return `${ORDER_HINTS[verb()]} Escape ends it.`;
        return this.#selection.length === 0 ? "Click a unit, or drag around several." : "Drag to move them; [ and ] turn them, and Delete removes them.";
      },
      down: ({ picture, ground, shift }) => {
        const number = this.#at(picture);
        if (verb() === "g") return void (number < 0 ? say("Click a unit to guard.") : this.#send({ order: { verb: "g", unit: number } }));
        if (verb()) return void this.#send({ order: { verb: verb(), at: rounded(ground) } });
        const isSelected = this.#selection.includes(number);
        const kept = shift || isSelected ? this.#selection : [];
        this.select(shift && isSelected ? kept.filter((other) => other !== number) : [...kept, number].filter((n) => n >= 0));
        const moving = number >= 0 && !shift;
        drag = { from: moving ? ground : picture, to: moving ? ground : picture, moving };
      },
      drag: ({ picture, ground }) => drag && (drag.to = drag.moving ? ground : picture),
      up: () => {
        const by = offset();
        if (by.x !== 0 || by.z !== 0) void this.#send({ by });
        const box = drag && !drag.moving && between(drag.from, drag.to);
        if (box && box.width + box.height > 0) {
          this.select([...this.#selection, ...this.#all.flatMap((unit, number) => (overlap(box, this.#footprint(unit)) ? [number] : []))]);
        }
        drag = null;
      },
      press: (key) => this.#press(key),
      draw: (marks) => {
        const by = offset();
        if (drag && !drag.moving) marks.outline([between(drag.from, drag.to)], INK.chosen, 1);
        if (by.x === 0 && by.z === 0) return;
        for (const unit of this.#selection.map((number) => this.#all[number])) this.#drawModel(marks, { ...unit, at: { x: unit.at.x + by.x, z: unit.at.z + by.z } });
      },
    };
  }
}
