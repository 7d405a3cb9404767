/** @import {Point, Start, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { button as newButton, element, rebuild } from "../../dom.js";
import { rounded } from "../geometry.js";
import { BADGE_RADIUS, INK } from "../marks.js";
import { button, choose, counted, offer, part } from "../page.js";

/**
 * @param {import("../types.js").Schema} schema
 * @param {number} number
 */
function describeSchema({ type, units, starts }, number) {
  return units ? `${type}: ${counted(units.length, "unit")}` : `${number}: ${counted(starts.length, "start")}`;
}

/**
 * Fills the lists of schemas, which all show the same choice.
 * @param {Editor} editor
 */
function addSchemas(editor) {
  const lists = /** @type {HTMLSelectElement[]} */ ([...document.querySelectorAll("select.schema")]);
  const difficultyButtons = [...part("add-difficulty").querySelectorAll("button")];
  /** @param {string} type */
  const copy = async (type) => {
    if (await editor.session.send({ schema: { number: editor.schemaNumber, type } })) editor.showSchema(editor.model.state.schemas.length - 1);
  };
  for (const adder of difficultyButtons) adder.addEventListener("click", () => copy(adder.value));
  for (const list of lists) list.addEventListener("change", () => editor.showSchema(Number(list.value)));
  editor.onState.push((state) => {
    for (const list of lists) {
      offer(list, state.schemas.map((schema, i) => [String(i), describeSchema(schema, i)]));
      list.value = String(editor.schemaNumber);
    }
    const isMission = editor.schema.units !== null;
    [part("mission-tools").hidden, part("no-mission").hidden] = [!isMission, isMission];
    for (const adder of difficultyButtons) adder.hidden = state.schemas.some((schema) => schema.type.toLowerCase() === adder.value.toLowerCase());
  });
  button("copy-schema").addEventListener("click", () => copy(""));
  button("delete-schema").addEventListener("click", () => editor.session.send({ schema: { number: editor.schemaNumber, remove: true } }));
}

/**
 * Returns the tool for start positions, and keeps their list.
 * @param {Editor} editor
 * @returns {Tool & {select: (number: number) => void}}
 */
export function startTool(editor) {
  const { model, camera } = editor;
  let selected = 0;
  /** @type {{grip: Point, at: Point | null} | null} */
  let drag = null;
  /** @param {object} start */
  const send = (start) => editor.sendSymmetric({ start: { schema: editor.schemaNumber, ...start } });
  /** @param {number} number */
  const remove = (number) => {
    selected = 0;
    void send({ number, remove: true });
  };

  /** @param {Start} start */
  const row = (start) => {
    const show = newButton("Show", () => {
      selected = start.number;
      camera.lookAt(model.project(start.at), Math.max(camera.zoom, 0.5));
    });
    const drop = newButton("Delete", () => remove(start.number));
    const fields = /** @type {const} */ (["x", "z"]).map((axis) => {
      const field = Object.assign(document.createElement("input"), { type: "number", value: start.at[axis], ariaLabel: `The ${axis} of start ${start.number}` });
      field.addEventListener("change", async () => {
        const [x, z] = fields.map((each) => Math.round(each.valueAsNumber));
        field.ariaInvalid = Number.isFinite(x + z) && (await send({ number: start.number, at: { x, z } })) ? null : "true";
      });
      return field;
    });
    return element("li", "map-buttons", element("b", "", String(start.number)), ...fields, show, drop);
  };
  addSchemas(editor);
  editor.onState.push(() => {
    const starts = editor.schema.starts.toSorted((a, b) => a.number - b.number);
    const focused = [...part("starts").querySelectorAll("input")].findIndex((field) => field === document.activeElement);
    rebuild(part("starts"), JSON.stringify(starts), () => starts.map(row));
    part("starts").querySelectorAll("input")[focused]?.focus();
  });

  return {
    select: (number) => {
      selected = number;
      choose("tab", "starts");
    },
    hint: () => "Click to add a start position, or drag one. Delete removes the one that is selected.",
    down: ({ picture, ground }) => {
      const start = editor.schema.starts.findLast(({ at }) => Math.hypot(at.x - picture.x, model.project(at).z - picture.z) * camera.zoom <= BADGE_RADIUS + 2);
      selected = start?.number ?? 0;
      if (start) drag = { grip: { x: start.at.x - ground.x, z: start.at.z - ground.z }, at: null };
      else void send({ at: rounded(ground) });
    },
    drag: ({ ground }) => drag && (drag.at = rounded({ x: ground.x + drag.grip.x, z: ground.z + drag.grip.z })),
    up: () => {
      if (drag?.at) void send({ number: selected, at: drag.at });
      drag = null;
    },
    press: (key) => {
      if (selected === 0 || !["Delete", "Backspace", "Escape"].includes(key)) return false;
      if (key !== "Escape") remove(selected);
      [selected, drag] = [0, null];
      return true;
    },
    draw: (marks) => {
      const at = drag?.at ?? editor.schema.starts.find((start) => start.number === selected)?.at;
      if (at) marks.badge(model.project(at), selected, INK.chosen);
    },
  };
}
