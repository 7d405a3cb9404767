/** @import {Point, Start, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { button as newButton, element, rebuild } from "../../dom.js";
import { rounded } from "../geometry.js";
import { BADGE_RADIUS, INK } from "../marks.js";
import { button, offer, part } from "../page.js";

/**
 * Fills the lists of schemas, which all show the same choice.
 * @param {Editor} editor
 */
function addSchemas(editor) {
  const lists = /** @type {HTMLSelectElement[]} */ ([...document.querySelectorAll("select.schema")]);
  /** @param {number} number */
  const show = (number) => {
    editor.schemaNumber = number;
    editor.announce({ ...editor.model.state, whole: false, blocks: [], notes: [] });
  };
  for (const list of lists) list.addEventListener("change", () => show(Number(list.value)));
  editor.onState.push((state) => {
    for (const list of lists) {
      offer(list, state.schemas.map((schema, i) => [String(i), `${i}: ${schema.starts.length} starts`]));
      list.value = String(editor.schemaNumber);
    }
  });
  button("copy-schema").addEventListener("click", async () => {
    if (await editor.session.send({ schema: { number: editor.schemaNumber } })) show(editor.model.state.schemas.length - 1);
  });
  button("delete-schema").addEventListener("click", () => editor.session.send({ schema: { number: editor.schemaNumber, remove: true } }));
}

/**
 * Returns the tool for start positions, and keeps their list.
 * @param {Editor} editor
 * @returns {Tool}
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
    return element("li", "", element("span", "", `${start.number} at ${start.at.x}, ${start.at.z}`), element("span", "map-buttons", show, drop));
  };
  addSchemas(editor);
  editor.onState.push(() => {
    const starts = editor.schema.starts.toSorted((a, b) => a.number - b.number);
    rebuild(part("starts"), JSON.stringify(starts), () => starts.map(row));
  });

  return {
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
