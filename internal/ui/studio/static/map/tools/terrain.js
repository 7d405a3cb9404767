/** @import {Area, Command, Point, Pointer, SectionEntry, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { find } from "../../dom.js";
import { address, ask, call, pair } from "../api.js";
import { NUDGES, along, between, covering, holds, keyOf, scaled, shifted, widened } from "../geometry.js";
import { INK } from "../marks.js";
import { button, capitalized, choose, complain, form, input, onSubmit, part, say, select } from "../page.js";
import { Palette, worldOf } from "../palette.js";
import { CELL, SQUARE } from "../types.js";

/**
 * What is stamped. An empty section stands for the copied area.
 * @typedef {{section: string, size: Point, heights: Point, bitmap: ImageBitmap}} Piece
 */

/**
 * What was last put down, while it can still be moved. Its area is in squares.
 * @typedef {import("../session.js").Floating & {area: Area, command: (corner: Point) => Command, bitmap?: ImageBitmap}} Floating
 */

/** @param {Response} response has a section's picture */
function describeSection(response) {
  const [size, heights] = [pair(response, "Hapi-Size"), pair(response, "Hapi-Heights")];
  const span = heights.x === heights.z ? `level at ${heights.x}` : `${heights.x} to ${heights.z}, rim ${response.headers.get("Hapi-Rim")}`;
  return `${size.x * SQUARE} x ${size.z * SQUARE}\n${span}`;
}

/** The tools that change the map's picture. */
export class Terrain {
  /** @type {Piece | null} */
  #piece = null;
  #wanted = "";
  /** @type {Area | null} in squares */
  #selection = null;
  /** @type {Floating | null} */
  #last = null;
  /** @type {{from: Point, by: Point} | null} a drag of what floats, from a pixel and by squares */
  #moving = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Palette<SectionEntry>} */
    this.palette = new Palette("sections", {
      picture: (entry) => address("/section", { path: entry.path, side: 128 }),
      describe: (entry) => entry.path,
      captionOf: describeSection,
      changed: () => this.palette.chosen.length > 0 && this.#pickUp(this.palette.chosen[0].path),
      none: "This install has no sections. The game's own are in worlds.hpi, on its second disc. You can also import a picture.",
    });
    this.palette.fill(editor.library.sections, worldOf(editor.model.state));
    button("fill").addEventListener("click", () => this.#fill());
    button("copy").addEventListener("click", () => this.copy());
    button("paste").addEventListener("click", () => this.paste());
    onSubmit(form("import"), (data) => this.#import(data));
    for (const id of ["layers", "meet", "raise", "twin", "symmetry"]) part(id).addEventListener("change", () => this.#floating?.bitmap && this.#moveBy({ x: 0, z: 0 }));
    this.#addResizing();
  }

  get selection() {
    return this.#selection;
  }

  get #floating() {
    const last = this.#last;
    return last && (last.pending > 0 || last.revision === this.editor.model.state.revision) ? last : null;
  }

  /** @param {Point} by in squares */
  async #moveBy(by) {
    const floating = this.#last;
    if (!floating) return;
    const from = floating.area;
    const show = (/** @type {Area} */ area) => {
      floating.area = area;
      if (!floating.bitmap) this.#selection = area;
      this.editor.redrawMarks();
    };
    show(shifted(from, by));
    if (!(await this.editor.session.place(floating, floating.command(floating.area)))) show(from);
  }

  /** @param {Point} picture */
  #dragTo(picture) {
    if (!this.#moving) return;
    const snap = Number(select("snap").value);
    const { from } = this.#moving;
    this.#moving.by = { x: snap * Math.round((picture.x - from.x) / SQUARE / snap), z: snap * Math.round((picture.z - from.z) / SQUARE / snap) };
  }

  /** A click that does not move it puts it down. */
  #endDrag() {
    const by = this.#moving?.by;
    this.#moving = null;
    if (by && (by.x !== 0 || by.z !== 0)) void this.#moveBy(by);
    else if (by) this.#last = null;
  }

  /** @param {string} section */
  #pickUp(section) {
    this.#wanted = section;
    [this.#piece, this.#last] = [null, null];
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

  /**
   * @param {Piece} piece
   * @param {Point[]} corners
   */
  #stamp(piece, corners) {
    return { stamp: { ...this.#options(piece), at: corners.map(({ x, z }) => ({ x, z })) }, symmetry: input("twin").checked ? this.editor.symmetry : "" };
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
    const snap = Number(select("snap").value);
    if (this.#floating && key in NUDGES) void this.#moveBy({ x: NUDGES[key].x * snap, z: NUDGES[key].z * snap });
    else if (this.#floating && (key === "Enter" || key === "Escape")) this.#last = null;
    else if (this.#floating?.bitmap && key === "Delete") void this.editor.session.undo();
    else if (key === "Escape" && !this.#selection) {
      this.#piece = null;
      this.palette.choose([]);
    } else if (key === "Escape") this.#selection = null;
    else if (key === "ctrl+a") this.#selection = covering({ x: 0, z: 0, width: size.x, height: size.z }, SQUARE, size);
    else return false;
    return true;
  }

  /** @param {import("../marks.js").Marks} marks */
  #drawSelection(marks) {
    const floating = this.#floating;
    const moved = this.#last && this.#moving && scaled(shifted(this.#last.area, this.#moving.by), SQUARE);
    if (this.#selection) marks.shade(scaled(this.#selection, SQUARE), "#5ee0ff22");
    if (moved && floating?.bitmap) marks.ghost(floating.bitmap, moved);
    marks.outline([this.#selection, floating?.area].flatMap((area) => (area ? scaled(area, SQUARE) : [])), INK.chosen, 2);
    if (moved) marks.outline([moved], INK.good);
    if (floating?.bitmap) marks.outline(this.#twins(moved ?? scaled(floating.area, SQUARE)), INK.faint);
  }

  /**
   * Returns where an area of the picture is repeated under the symmetry.
   * @param {Area} area
   */
  #twins(area) {
    const { editor } = this;
    const lift = editor.model.groundAt(area).z - area.z;
    const [first, second] = [area, shifted(area, { x: area.width, z: area.height })].map(({ x, z }) => editor.images({ x, z: z + lift }));
    return first.map((corner, i) => shifted(between(corner, second[i]), { x: 0, z: -lift })).slice(1);
  }

  /** @returns {Tool} */
  stampTool() {
    /** @type {{first: Point, last: Point, done: Set<string>, add?: (...points: Point[]) => void} | null} */
    let stroke = null;
    const onFloating = (/** @type {Point} */ picture) => this.#floating?.bitmap && holds(scaled(this.#floating.area, SQUARE), picture);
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
        if (this.#floating?.bitmap) return "It floats: drag it, use the arrows, or change its options. Enter or the next stamp puts it down, and Delete takes it away.";
        const { size, heights } = this.#piece;
        return `${size.x * SQUARE} x ${size.z * SQUARE} pixels, heights ${heights.x} to ${heights.z}. Click to place it, or drag to lay many.`;
      },
      down: ({ picture }) => {
        if (onFloating(picture)) return void (this.#moving = { from: picture, by: { x: 0, z: 0 } });
        if (!this.#piece) return say("Choose a section first.");
        const first = cornerFor(this.#piece, picture);
        [stroke, this.#last] = [{ first, last: picture, done: new Set([keyOf(first)]) }, null];
      },
      drag: ({ picture }) => {
        const piece = this.#piece;
        if (!stroke || !piece) return this.#dragTo(picture);
        for (const point of along(stroke.last, picture, SQUARE)) {
          const corner = cornerFor(piece, point);
          stroke.last = point;
          if (stroke.done.has(keyOf(corner))) continue;
          stroke.add ??= this.editor.session.stroke((at) => this.#stamp(piece, at));
          stroke.add(...(stroke.done.size === 1 ? [stroke.first, corner] : [corner]));
          stroke.done.add(keyOf(corner));
        }
      },
      up: () => {
        const piece = this.#piece;
        if (stroke && !stroke.add && piece) {
          const area = { ...stroke.first, width: piece.size.x, height: piece.size.z };
          this.#last = { revision: 0, pending: 0, area, bitmap: piece.bitmap, command: (corner) => this.#stamp(piece, [corner]) };
          void this.#moveBy({ x: 0, z: 0 });
        }
        stroke = null;
        this.#endDrag();
      },
      press: (key) => this.#press(key),
      draw: (marks, pointer) => {
        this.#drawSelection(marks);
        if (!pointer || !this.#piece || this.#moving || onFloating(pointer.picture)) return;
        const { size, bitmap } = this.#piece;
        const area = scaled({ ...cornerFor(this.#piece, pointer.picture), width: size.x, height: size.z }, SQUARE);
        marks.ghost(bitmap, area);
        marks.outline([area], INK.good);
        marks.outline(this.#twins(area), INK.faint);
      },
    };
  }

  /** @returns {Tool} */
  areaTool() {
    let from = { x: 0, z: 0 };
    /** @param {Pointer} pointer */
    const drag = ({ picture }) => {
      if (this.#moving) return this.#dragTo(picture);
      const { size } = this.editor.model;
      const snap = Number(select("snap").value);
      const snapped = scaled(covering(widened(between(from, picture), 0.01), snap * SQUARE, size), snap * SQUARE);
      const area = covering(snapped, SQUARE, size);
      this.#selection = area.width > 0 && area.height > 0 ? area : null;
    };
    return {
      hint: () => {
        if (!this.#selection) return "Drag to select an area, to move, copy or fill.";
        return `${this.#selection.width * SQUARE} x ${this.#selection.height * SQUARE} pixels are selected. Drag to move them, or with Shift a copy. You can also Copy or Fill.`;
      },
      down: ({ picture, shift: copy }) => {
        const area = this.#selection;
        from = picture;
        if (!area || !holds(scaled(area, SQUARE), picture)) return void ([this.#selection, this.#last] = [null, null]);
        this.#moving = { from, by: { x: 0, z: 0 } };
        if (this.#floating && !this.#floating.bitmap && !copy) return;
        this.#last = { revision: 0, pending: 0, area, command: ({ x, z }) => ({ shift: { area, by: { x: x - area.x, z: z - area.z }, copy } }) };
      },
      drag,
      up: () => this.#endDrag(),
      press: (key) => this.#press(key),
      draw: (marks) => this.#drawSelection(marks),
    };
  }
}
