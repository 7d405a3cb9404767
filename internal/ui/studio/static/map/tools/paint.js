/** @import {Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Terrain} from "./terrain.js" */
import { find } from "../../dom.js";
import { covering } from "../geometry.js";
import { button, input, part, say } from "../page.js";
import { SQUARE } from "../types.js";
import { roundBrush } from "./brush.js";

/**
 * Connects the choice of each kind of ground's texture.
 * @param {Editor} editor
 * @param {Terrain} terrain
 */
function addTextures(editor, terrain) {
  for (const [i, row] of [...part("textures").querySelectorAll("li")].entries()) {
    const colour = find(row, "input", HTMLInputElement);
    const use = (/** @type {object} */ texture) => editor.session.send({ draw: { textures: { [colour.name]: texture } } });
    colour.addEventListener("change", () => use({ colour: colour.value }));
    find(row, '[value="section"]', HTMLElement).addEventListener("click", () => {
      const [entry] = terrain.palette.chosen;
      return entry ? use({ section: entry.path }) : say("Choose a section on the Terrain tab first. A picture of your own can be imported there.");
    });
    find(row, '[value="area"]', HTMLElement).addEventListener("click", () =>
      terrain.selection ? use({ area: terrain.selection }) : say("Select an area on the Terrain tab first."),
    );
    editor.onState.push(({ style }) => {
      colour.value = style?.textures[i].colour ?? colour.defaultValue;
      find(row, "small", HTMLElement).textContent = style?.textures[i].name ?? "";
    });
  }
  const high = input("high-from");
  high.addEventListener("change", () => high.value && editor.session.send({ draw: { high_from: Math.round(high.valueAsNumber) } }));
  editor.onState.push(({ style }) => document.activeElement !== high && (high.value = String(style?.high_from ?? high.defaultValue)));
}

/**
 * Returns the brush that has ground drawn from its heights.
 * @param {Editor} editor
 * @param {Terrain} terrain
 * @returns {Tool}
 */
export function paintTool(editor, terrain) {
  addTextures(editor, terrain);
  button("draw-all").addEventListener("click", () => {
    const { size } = editor.model;
    void editor.session.send({ draw: { area: covering({ x: 0, z: 0, width: size.x, height: size.z }, SQUARE, size) } });
  });
  return roundBrush(editor, {
    size: input("paint-radius"),
    hint: () => "Drag over the ground that is to be drawn from its heights.",
    begin: () => (dabs) => ({ draw: dabs }),
  });
}
