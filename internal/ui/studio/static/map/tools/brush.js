/** @import {Command, Point, Pointer, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { along, rounded } from "../geometry.js";
import { INK } from "../marks.js";
import { choose, input } from "../page.js";

/**
 * Makes a tool of a round brush.
 * @param {Editor} editor
 * @param {object} brush
 * @param {HTMLInputElement} brush.size holds the radius
 * @param {() => string} brush.hint
 * @param {boolean} [brush.flows] has it go on working while it is held still
 * @param {(pointer: Pointer) => ((dabs: {at: Point[], radius: number}) => Command) | null} brush.begin
 * @returns {Tool}
 */
export function roundBrush(editor, { size, hint, flows, begin }) {
  /** @type {{last: Point, moved: boolean, add: (...points: Point[]) => void} | null} */
  let stroke = null;
  let timer = 0;
  const flow = () => {
    if (stroke && !stroke.moved) stroke.add(rounded(stroke.last));
    if (stroke) stroke.moved = false;
  };
  return {
    hint,
    down: (pointer) => {
      const command = begin(pointer);
      if (!command) return;
      const [radius, symmetry] = [size.valueAsNumber, editor.symmetry];
      stroke = { last: pointer.ground, moved: true, add: editor.session.stroke((at) => ({ ...command({ at, radius }), symmetry })) };
      stroke.add(rounded(pointer.ground));
      if (flows) timer = setInterval(flow, 120);
    },
    drag: ({ ground }) => {
      if (!stroke) return;
      const points = along(stroke.last, ground, Math.max(8, size.valueAsNumber / 3));
      stroke.add(...points.map(rounded));
      stroke.last = points.at(-1) ?? stroke.last;
      stroke.moved = true;
    },
    up: () => {
      stroke = null;
      clearInterval(timer);
    },
    press: (key) => {
      if (key !== "[" && key !== "]") return false;
      const step = Math.max(8, size.valueAsNumber / 4);
      size.valueAsNumber += key === "]" ? step : -step;
      return true;
    },
    draw: (marks, pointer) => {
      if (!pointer) return;
      const sides = 48;
      const rims = editor.images(pointer.ground).map(({ x, z }) =>
        Array.from({ length: sides + 1 }, (_, i) => {
          const angle = (2 * Math.PI * i) / sides;
          return editor.model.project({ x: x + size.valueAsNumber * Math.cos(angle), z: z + size.valueAsNumber * Math.sin(angle) });
        }),
      );
      marks.lines(rims, INK.chosen, 1.5);
    },
  };
}

/** @type {Record<string, string>} */
const REVERSED = { raise: "lower", lower: "raise", void: "unvoid", unvoid: "void" };

/** @type {Record<string, string>} */
const HINTS = {
  raise: "Drag or hold to raise the ground. Shift lowers it.",
  lower: "Drag or hold to lower the ground. Shift raises it.",
  level: "Drag to bring the ground to one height. Alt+click picks a height up.",
  smooth: "Drag or hold to soften slopes.",
  void: "Drag to close ground to all units. Shift opens it again.",
  unvoid: "Drag to open void ground again.",
};

/**
 * Returns the brushes for heights and voids, by name.
 * @param {Editor} editor
 * @returns {Record<string, Tool>}
 */
export function heightBrushes(editor) {
  const level = input("level");
  const sea = input("sea-level");
  sea.addEventListener("change", async () => {
    sea.ariaInvalid = sea.value && (await editor.session.send({ sea_level: Math.round(sea.valueAsNumber) })) ? null : "true";
  });
  editor.onState.push((state) => document.activeElement !== sea && !sea.ariaInvalid && (sea.valueAsNumber = state.sea_level));

  /** @param {string} name */
  const brush = (name) =>
    roundBrush(editor, {
      size: input("brush-radius"),
      hint: () => HINTS[name],
      flows: ["raise", "lower", "smooth"].includes(name),
      begin: ({ ground, shift, alt }) => {
        const here = Math.round(editor.model.heightAt(ground));
        if (alt) {
          level.valueAsNumber = here;
          choose("heights-tool", "level");
          return null;
        }
        const options = {
          mode: (shift && REVERSED[name]) || name,
          strength: input("strength").valueAsNumber,
          level: level.value ? Math.round(level.valueAsNumber) : here,
        };
        return (dabs) => ({ brush: { ...options, ...dabs } });
      },
    });
  return Object.fromEntries(Object.keys(HINTS).map((name) => [name, brush(name)]));
}
