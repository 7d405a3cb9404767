// How a mission is won and lost, and its briefing.

/** @import {Condition, ConditionKind, Point, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Marks} from "../marks.js" */
import { element, find } from "../../dom.js";
import { rounded } from "../geometry.js";
import { INK } from "../marks.js";
import { part } from "../page.js";

/**
 * A condition that has a place, with its numbers by the names of their parts.
 * @typedef {{kind: ConditionKind, parts: string[], x?: number, z?: number, radius?: number}} Goal
 */

/**
 * @param {Editor} editor
 * @returns {Goal[]}
 */
function placedGoals({ library, model }) {
  return library.conditions.flatMap((kind) => {
    const on = model.state.conditions.find(({ key }) => key === kind.key);
    if (!on || !kind.parts?.some((name) => name === "x" || name === "z")) return [];
    return [{ kind, parts: on.parts, ...Object.fromEntries(kind.parts.map((name, i) => [name, parseInt(on.parts[i]) || 0])) }];
  });
}

/**
 * A circle lies in the picture. A line lies on the ground, and so bends over hills.
 * @param {Editor} editor
 * @param {Marks} marks
 * @param {Goal} goal
 */
function drawGoal({ model }, marks, { kind, x, z, radius }) {
  const ink = kind.defeat ? INK.bad : INK.good;
  /** @type {Point[]} */
  let path;
  if (x !== undefined && z !== undefined) {
    const sides = 64;
    const turns = Array.from({ length: sides + 1 }, (_, i) => (2 * Math.PI * i) / sides);
    path = turns.map((angle) => ({ x: x + (radius ?? 0) * Math.sin(angle), z: z - (radius ?? 0) * Math.cos(angle) }));
  } else if (z === undefined) {
    path = [{ x: x ?? 0, z: 0 }, { x: x ?? 0, z: model.size.z }];
  } else {
    const step = 32;
    path = Array.from({ length: model.size.x / step + 1 }, (_, i) => model.project({ x: i * step, z }));
  }
  marks.lines([path], ink, 2.5);
  marks.label(path[0], `${kind.defeat ? "Defeat" : "Victory"}: ${kind.says.toLowerCase()}`, ink);
}

/**
 * Makes the row of the form for one kind of condition.
 * @param {Editor} editor
 * @param {ConditionKind} kind
 */
function addRow(editor, kind) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox", name: kind.key });
  const fields = (kind.parts ?? []).map((name) => {
    const field = Object.assign(document.createElement("input"), { title: name, placeholder: name, ariaLabel: `${kind.says}: ${name}` });
    if (name === "unit") field.setAttribute("list", "unit-names");
    return field;
  });
  const row = element("div", "goal", element("label", "", tick, ` ${kind.says}`), element("div", "map-buttons", ...fields));
  row.title = kind.key;
  part(kind.defeat ? "defeats" : "victories").append(row);

  row.addEventListener("change", async ({ target }) => {
    const { x, z } = rounded(editor.camera);
    /** @type {Record<string, string | number>} */
    const usual = { unit: kind.takes_any ? "ANYTYPE" : "", x, z, radius: 128, count: 1, seconds: 600 };
    if (target === tick) for (const [i, field] of fields.entries()) field.value ||= String(usual[kind.parts?.[i] ?? ""]);
    const empty = fields.find((field) => field.value === "");
    row.ariaInvalid = tick.checked && empty ? "true" : null;
    if (tick.checked && empty) return empty.focus();
    const done = await editor.session.send({ condition: { key: kind.key, parts: fields.map((field) => field.value), remove: !tick.checked } });
    row.ariaInvalid = done ? null : "true";
  });
  editor.onState.push((state) => {
    if (row.ariaInvalid) return; // what was typed stays until it is put right
    /** @type {Condition | undefined} */
    const on = state.conditions.find(({ key }) => key === kind.key);
    tick.checked = on !== undefined;
    for (const [i, field] of fields.entries()) if (on && field !== document.activeElement) field.value = on.parts[i];
  });
}

/** @param {Editor} editor */
function addBriefing(editor) {
  const text = find(document, "#briefing", HTMLTextAreaElement);
  text.addEventListener("change", async () => {
    text.ariaInvalid = (await editor.session.send({ briefing: text.value })) ? null : "true";
  });
  editor.onState.push((state) => {
    if (text !== document.activeElement && !text.ariaInvalid) text.value = state.briefing;
  });
}

/**
 * Returns the tool that drags circles and lines, and keeps the forms for the goals and the briefing.
 * @param {Editor} editor
 * @returns {Tool}
 */
export function goalTool(editor) {
  for (const kind of editor.library.conditions) addRow(editor, kind);
  addBriefing(editor);
  part("unit-names").replaceChildren(...editor.library.placeable.map((unit) => new Option(unit.title, unit.name)));
  /** @type {{goal: Goal, onRim: boolean} | null} */
  let drag = null;
  editor.overMap.push((marks) => {
    if (!editor.schema.units) return;
    for (const goal of placedGoals(editor)) drawGoal(editor, marks, goal.kind === drag?.goal.kind ? drag.goal : goal);
  });
  return {
    hint: () => "Drag a line or a circle to move it, or a circle's rim to size it.",
    down: ({ picture, ground }) => {
      const slack = 8 / editor.camera.zoom;
      for (const goal of placedGoals(editor)) {
        const { x, z, radius } = goal;
        const away = radius === undefined ? Math.abs(x === undefined ? ground.z - (z ?? 0) : ground.x - x) : Math.hypot(picture.x - (x ?? 0), picture.z - (z ?? 0));
        if (away <= (radius ?? 0) + slack) drag = { goal, onRim: radius !== undefined && radius > 2 * slack && away > radius - slack };
      }
    },
    drag: ({ picture, ground }) => {
      if (!drag) return;
      const { goal } = drag;
      const to = rounded(goal.radius === undefined ? ground : picture);
      if (drag.onRim) goal.radius = Math.max(1, Math.round(Math.hypot(to.x - (goal.x ?? 0), to.z - (goal.z ?? 0))));
      else Object.assign(goal, { x: goal.x === undefined ? undefined : to.x, z: goal.z === undefined ? undefined : to.z });
    },
    up: () => {
      if (!drag) return;
      const { kind, parts, x, z, radius } = drag.goal;
      /** @type {Record<string, number | undefined>} */
      const moved = { x, z, radius };
      void editor.session.send({ condition: { key: kind.key, parts: parts.map((old, i) => String(moved[kind.parts?.[i] ?? ""] ?? old)) } });
      drag = null;
    },
  };
}
