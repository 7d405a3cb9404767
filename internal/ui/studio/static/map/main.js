// Opens the map, and connects the editor's parts to the page.
/** @import {Library, State, Tool} from "./types.js" */
import { element, saveAs } from "../dom.js";
import { Problem, ask, call, settled } from "./api.js";
import { Editor } from "./editor.js";
import { holds } from "./geometry.js";
import { listen } from "./input.js";
import { addMinimap } from "./minimap.js";
import { button, choose, chosen, form, input, onSubmit, part, say, select } from "./page.js";
import { addSettings } from "./settings.js";
import { Survey } from "./survey.js";
import { heightBrushes } from "./tools/brush.js";
import { Features } from "./tools/features.js";
import { goalTool } from "./tools/goals.js";
import { paintTool } from "./tools/paint.js";
import { startTool } from "./tools/starts.js";
import { Terrain } from "./tools/terrain.js";
import { Units } from "./tools/units.js";
import { CELL } from "./types.js";

const TABS = ["terrain", "heights", "paint", "features", "starts", "mission", "survey", "settings"];
const root = part("map-editor");

/**
 * Shows the chosen tab, and gives the pointer to its chosen tool.
 * @param {Editor} editor
 * @param {Record<string, Tool>} tools
 */
function takeTool(editor, tools) {
  editor.tab = chosen("tab");
  const name = root.querySelector(`[name="${editor.tab}-tool"]`) ? chosen(`${editor.tab}-tool`) : editor.tab;
  editor.tool = tools[name] ?? { hint: () => "Drag to pan, and turn the wheel to zoom." };
  for (const panel of root.querySelectorAll("[data-tab], [data-tool]")) {
    if (panel instanceof HTMLElement) panel.hidden = panel.dataset.tab !== editor.tab && panel.dataset.tool !== name;
  }
}

/** @param {import("./api.js").Query} query */
async function download(query) {
  const response = await call("/download", query).catch((error) => {
    if (!(error instanceof Problem && error.unfit && confirm(`${error.message}.\n\nDownload it all the same?`))) throw error;
    return call("/download", { ...query, anyway: 1 });
  });
  await saveAs(response, decodeURIComponent(response.headers.get("Hapi-Name") ?? ""));
  form("download").closest("details")?.removeAttribute("open");
}

/**
 * Connects the buttons above the map.
 * @param {Editor} editor
 */
function addBar(editor) {
  const { session } = editor;
  button("undo").addEventListener("click", () => session.undo());
  button("redo").addEventListener("click", () => session.redo());
  button("symmetrize").addEventListener("click", () => editor.sendSymmetric({ symmetrize: {} }));
  button("save").addEventListener("click", async () => {
    const mayOverwrite = () => confirm("The map's files have changed since you opened it. Replace them with yours? The workspace's history keeps its old ones.");
    if ((await session.save(mayOverwrite)) && editor.model.state.notes.length === 0) say("Saved in the workspace.", "good");
  });
  onSubmit(form("save-as"), (data) =>
    session.after(async () => {
      /** @type {State} */
      const copy = await ask("/save", { name: editor.name }, "POST", { as: data.get("as") });
      location.assign(`/map?${new URLSearchParams({ name: copy.name })}`);
    }),
  );
  onSubmit(form("download"), (data) => session.after(() => download({ name: editor.name, ...(data.has("needs") && { needs: 1 }) })));
  const popups = [...root.querySelectorAll(".popup")];
  root.addEventListener("pointerdown", ({ target }) => {
    for (const popup of popups) if (target instanceof Node && !popup.contains(target)) popup.removeAttribute("open");
  });
  editor.onState.push((state) => {
    Object.assign(button("undo"), { disabled: !state.undo, title: `Undo ${state.undo} (Ctrl+Z)` });
    Object.assign(button("redo"), { disabled: !state.redo, title: `Redo ${state.redo} (Ctrl+Y)` });
    Object.assign(part("saved"), { hidden: !state.unsaved, className: "tag warning", textContent: "not saved" });
  });
}

/**
 * Keeps the view, the tab, the schema and the symmetry in the address, so that a reload comes back to them.
 * @param {Editor} editor
 */
function keepPlace(editor) {
  const { camera } = editor;
  const kept = new URLSearchParams(location.hash.slice(1));
  const [x, z, zoom] = ["x", "z", "zoom"].map((key) => Number(kept.get(key)));
  if (Object.hasOwn(editor.library.symmetries, kept.get("symmetry") ?? "")) select("symmetry").value = kept.get("symmetry") ?? "";
  choose("tab", TABS.find((tab) => tab === kept.get("tab")) ?? (editor.model.state.kingdoms ? "heights" : "terrain"));
  editor.schemaNumber = Math.floor(Number(kept.get("schema"))) || 0;
  if (zoom > 0 && Number.isFinite(x + z)) camera.lookAt({ x, z }, zoom);
  else camera.showAll();
  editor.onFrame.push(
    settled(200, async () => {
      const place = { x: camera.x.toFixed(0), z: camera.z.toFixed(0), zoom: camera.zoom.toPrecision(4), tab: editor.tab, symmetry: editor.symmetry };
      history.replaceState(null, "", `#${new URLSearchParams({ ...place, schema: String(editor.schemaNumber) })}`);
    }),
  );
}

/**
 * @param {Editor} editor
 * @param {Survey} survey
 */
function showPlace({ pointer, model, camera }, survey) {
  const facts = [`zoom ${Math.round(100 * camera.zoom)}%`];
  if (pointer && holds({ x: 0, z: 0, width: model.size.x, height: model.size.z }, pointer.ground)) {
    const { x, z } = pointer.ground;
    const height = Math.round(model.heightAt(pointer.ground));
    const depth = model.state.sea_level - height;
    facts.unshift(survey.verdict(pointer.ground), `cell ${Math.floor(x / CELL)}, ${Math.floor(z / CELL)}`, `height ${height}`, depth > 0 ? `depth ${depth}` : "");
  }
  part("place").textContent = facts.filter(Boolean).join(" · ");
}

async function open() {
  /** @type {[State, Library]} */
  const [state, library] = await Promise.all([ask("", { name: root.dataset.name ?? "", since: 0 }), ask("/library", {})]);
  const editor = new Editor(state, library);
  const [terrain, features, units, starts] = [new Terrain(editor), new Features(editor), new Units(editor), startTool(editor)];
  const survey = new Survey(editor, ({ cell, start, mend }) => {
    if (cell) features.select([cell]);
    else if (start) starts.select(start);
    else if (mend) choose("tab", "heights");
    if (mend === "cliff") choose("heights-tool", "smooth");
  });
  const clipboard = () => (editor.tab === "features" ? features : terrain);
  const tools = {
    stamp: terrain.stampTool(),
    area: terrain.areaTool(),
    ...heightBrushes(editor),
    place: features.placeTool(),
    scatter: features.scatterTool(),
    select: features.selectTool(),
    paint: paintTool(editor, terrain),
    starts,
    "place-unit": units.placeTool(),
    "select-units": units.selectTool(),
    goals: goalTool(editor),
  };
  addMinimap(editor);
  addSettings(editor);
  addBar(editor);
  editor.onFrame.push(() => showPlace(editor, survey));
  for (const slider of root.querySelectorAll("input")) {
    if (slider.type !== "range") continue;
    const number = document.createElement("output");
    slider.before(number);
    editor.onFrame.push(() => (number.value = slider.value));
    slider.addEventListener("input", () => editor.redrawMarks());
  }
  root.addEventListener("change", ({ target }) => {
    takeTool(editor, tools);
    button("symmetrize").hidden = part("twin-choice").hidden = !editor.symmetry;
    if (target instanceof HTMLInputElement && target.name === "tab") survey.showFairness();
    editor.redraw();
  });
  listen(editor, {
    ...Object.fromEntries(TABS.map((tab, i) => [i + 1, () => choose("tab", tab)])),
    "ctrl+z": () => editor.session.undo(),
    "ctrl+y": () => editor.session.redo(),
    "ctrl+shift+z": () => editor.session.redo(),
    "ctrl+s": () => button("save").click(),
    "ctrl+c": () => (getSelection()?.isCollapsed === false ? navigator.clipboard.writeText(String(getSelection())) : clipboard().copy()),
    "ctrl+v": () => clipboard().paste(),
    c: () => input("show-contours").click(),
    g: () => input("show-grid").click(),
    f: () => input("show-footprints").click(),
    w: () => input("show-sea").click(),
  });
  keepPlace(editor);
  editor.announce(state);
}

open().catch((error) => {
  const back = Object.assign(element("a", "", "Go back to the list of maps"), { href: "/mapping" });
  const problem = Object.assign(element("p", "", error.message), { role: "alert" });
  root.replaceWith(element("div", "empty", element("h1", "", "The map does not open"), problem, element("p", "", back)));
});
