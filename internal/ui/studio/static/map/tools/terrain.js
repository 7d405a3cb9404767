/** @import {Area, Point, Pointer, SectionEntry, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { find } from "../../dom.js";
import { address, ask, call, pair } from "../api.js";
import { along, between, covering, keyOf, scaled, widened } from "../geometry.js";
import { INK } from "../marks.js";
import { button, capitalized, choose, complain, form, input, onSubmit, say, select } from "../page.js";
import { Palette, worldOf } from "../palette.js";
import { CELL, SQUARE } from "../types.js";

/**
 * What is stamped. An empty section stands for the copied area.
 * @typedef {{section: string, size: Point, heights: Point, bitmap: ImageBitmap}} Piece
 */

/** The tools that change the map's picture. */
export class Terrain {
  /** @type {Piece | null} */
  #piece = null;
  #wanted = "";
  /** @type {Area | null} in squares */
  #selection = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Palette<SectionEntry>} */
    this.palette = new Palette("sections", {
      picture: (entry) => address("/section", { path: entry.path, side: 128 }),
      describe: (entry) => entry.path,
      changed: () => this.palette.chosen.length > 0 && this.#pickUp(this.palette.chosen[0].path),
      none: "This install has no sections. The game's own are in worlds.hpi, on its second disc. You can also import a picture.",
    });
    this.palette.fill(editor.library.sections, worldOf(editor.model.state));
    button("fill").addEventListener("click", () => this.#fill());
    button("copy").addEventListener("click", () => this.copy());
    button("paste").addEventListener("click", () => this.paste());
    onSubmit(form("import"), (data) => this.#import(data));
    this.#addResizing();
  }

  /** @param {string} section */
  #pickUp(section) {
    this.#wanted = section;
    this.#piece = null;
    return this.editor.session.after(async () => {
      const response = await call("/section", { path: section, side: 1024 });
      const bitmap = await createImageBitmap(await response.blob());
      if (this.#wanted !== section) return;
      this.#piece = { section, bitmap, size: pair(response, "Hapi-Size"), heights: pair(response, "Hapi-Heights") };
      choose("tab", "terrain");
      choose("terrain-tool", "stamp");
    });
  }

  /** @param {Piece} piece */
  #options({ section }) {
    const layers = this.editor.model.state.kingdoms ? "heights" : select("layers").value;
    const raise = Math.round(input("raise").valueAsNumber || 0);
    return { section, keep_heights: layers === "picture", keep_picture: layers === "heights", raise, meet: input("meet").checked };
  }

  #fill() {
    if (!this.#piece) return say("Choose a section to fill with.");
    void this.editor.session.send({ fill: { ...this.#options(this.#piece), area: this.#selection } });
  }

  copy() {
    const area = this.#selection;
    if (!area) return say("Select an area first, with the Terrain tab's Select area.");
    void this.editor.session.after(async () => {
      await ask("/copied", { name: this.editor.name }, "PUT", area);
      if (this.#piece?.section === "") this.#piece = null;
      say(`Copied ${area.width * SQUARE} x ${area.height * SQUARE} pixels. Paste works in any map.`, "good");
    });
  }

  paste() {
    this.palette.choose([]);
    void this.#pickUp("");
  }

  /** @param {FormData} data */
  async #import(data) {
    const { world } = this.palette;
    data.set("world", world.selectedIndex > 0 ? world.value : "");
    try {
      /** @type {{path: string, notes: string[]}} */
      const added = await (await call("/section", {}, { method: "POST", body: data })).json();
      this.editor.library = await ask("/library", {});
      this.palette.fill(this.editor.library.sections);
      this.palette.reveal(this.editor.library.sections.find((entry) => entry.path.toLowerCase() === added.path.toLowerCase()));
      form("import").reset();
      form("import").closest("details")?.removeAttribute("open");
      say([`The workspace has it as ${added.path}`, ...added.notes.map(capitalized)].join(". ") + ".", "good");
    } catch (error) {
      complain(error);
    }
  }

  #addResizing() {
    const field = (/** @type {string} */ name) => find(form("resize"), `[name="${name}"]`, HTMLInputElement);
    const unit = 512;
    this.editor.onState.push((state) => {
      if (!state.whole) return;
      this.#selection = null;
      field("width").valueAsNumber = Math.ceil((state.width * CELL) / unit);
      field("height").valueAsNumber = Math.ceil((state.height * CELL) / unit);
    });
    onSubmit(form("resize"), async (data) => {
      const resize = { width: Number(data.get("width")), height: Number(data.get("height")), anchor: data.get("anchor") };
      if (await this.editor.session.send({ resize })) this.editor.camera.showAll();
    });
  }

  /** @param {string} key */
  #press(key) {
    const { size } = this.editor.model;
    if (key === "Escape" && !this.#selection) {
      this.#piece = null;
      this.palette.choose([]);
    } else if (key === "Escape") this.#selection = null;
    else if (key === "ctrl+a") this.#selection = covering({ x: 0, z: 0, width: size.x, height: size.z }, SQUARE, size);
    else return false;
    return true;
  }

  /** @param {import("../marks.js").Marks} marks */
  #drawSelection(marks) {
    if (!this.#selection) return;
    marks.shade(scaled(this.#selection, SQUARE), "#5ee0ff22");
    marks.outline([scaled(this.#selection, SQUARE)], INK.chosen, 2);
  }

  /** @returns {Tool} */
  stampTool() {
    /** @type {{first: Point, last: Point, done: Set<string>, add: (...points: Point[]) => void} | null} */
    let stroke = null;
    /**
     * Copies of one stroke lie edge to edge.
     * @param {Piece} piece
     * @param {Point} picture
     */
    const cornerFor = ({ size }, picture) => {
      const snap = Number(select("snap").value);
      const [origin, step] = stroke ? [stroke.first, size] : [{ x: 0, z: 0 }, { x: snap, z: snap }];
      const snapped = (/** @type {"x" | "z"} */ axis) =>
        origin[axis] + step[axis] * Math.round((picture[axis] / SQUARE - size[axis] / 2 - origin[axis]) / step[axis]);
      return { x: snapped("x"), z: snapped("z") };
    };
    return {
      hint: () => {
        if (!this.#piece) return "Choose a section, or paste a copied area.";
        const { size, heights } = this.#piece;
        return `${size.x * SQUARE} x ${size.z * SQUARE} pixels, heights ${heights.x} to ${heights.z}. Click to stamp it, or drag to lay many.`;
      },
      down: ({ picture }) => {
        if (!this.#piece) return say("Choose a section first.");
        const options = this.#options(this.#piece);
        const first = cornerFor(this.#piece, picture);
        stroke = { first, last: picture, done: new Set([keyOf(first)]), add: this.editor.session.stroke((at) => ({ stamp: { ...options, at } })) };
        stroke.add(first);
      },
      drag: ({ picture }) => {
        if (!stroke || !this.#piece) return;
        for (const point of along(stroke.last, picture, SQUARE)) {
          const corner = cornerFor(this.#piece, point);
          if (!stroke.done.has(keyOf(corner))) stroke.add(corner);
          stroke.done.add(keyOf(corner));
          stroke.last = point;
        }
      },
      up: () => (stroke = null),
      press: (key) => this.#press(key),
      draw: (marks, pointer) => {
        this.#drawSelection(marks);
        if (!pointer || !this.#piece) return;
        const { size, bitmap } = this.#piece;
        const area = scaled({ ...cornerFor(this.#piece, pointer.picture), width: size.x, height: size.z }, SQUARE);
        marks.ghost(bitmap, area);
        marks.outline([area], INK.good);
      },
    };
  }

  /** @returns {Tool} */
  areaTool() {
    let from = { x: 0, z: 0 };
    /** @param {Pointer} pointer */
    const drag = ({ picture }) => {
      const { size } = this.editor.model;
      const snap = Number(select("snap").value);
      const snapped = scaled(covering(widened(between(from, picture), 0.01), snap * SQUARE, size), snap * SQUARE);
      const area = covering(snapped, SQUARE, size);
      this.#selection = area.width > 0 && area.height > 0 ? area : null;
    };
    return {
      hint: () => {
        if (!this.#selection) return "Drag to select an area, to copy or to fill.";
        return `${this.#selection.width * SQUARE} x ${this.#selection.height * SQUARE} pixels are selected. Copy them, or choose a section and Fill.`;
      },
      down: ({ picture }) => {
        from = picture;
        this.#selection = null;
      },
      drag,
      press: (key) => this.#press(key),
      draw: (marks) => this.#drawSelection(marks),
    };
  }
}
