/** @import {Feature, FeatureEntry, Point, Tool} from "../types.js" */
/** @import {Editor} from "../editor.js" */
import { address, ask, settled } from "../api.js";
import { NUDGES, along, between, holds, keyOf, overlap, shifted, widened } from "../geometry.js";
import { INK } from "../marks.js";
import { button, choose, chosen, counted, input, part, say } from "../page.js";
import { Palette, worldOf } from "../palette.js";
import { CELL } from "../types.js";
import { roundBrush } from "./brush.js";

/** @param {FeatureEntry} entry */
function describe(entry) {
  const facts = [
    entry.description,
    `${entry.width} x ${entry.height}`,
    entry.metal > 0 && `metal ${entry.metal}`,
    entry.energy > 0 && `energy ${entry.energy}`,
    entry.blocking && "blocking",
    entry.indestructible && "indestructible",
    entry.geothermal && "geothermal",
    `${entry.world} ${entry.category}`.trim(),
    !entry.base && `from ${entry.source}`,
  ];
  return `${entry.name}: ${facts.filter(Boolean).join(", ")}`;
}

/** The tools that place and change features. */
export class Features {
  /** @type {Point[]} the north-west cells of those that are selected */
  #selection = [];
  /** @type {{name: string, cell: Point}[]} */
  #copied = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Palette<FeatureEntry>} */
    this.palette = new Palette("features", {
      picture: (entry) => address("/feature", { feature: entry.name }),
      describe,
      caption: (entry) => `${entry.width} x ${entry.height}${entry.deposit ? `, metal ${entry.metal}` : ""}`,
      shelves: { "Metal deposits": (entry) => entry.deposit, "Geothermal vents": (entry) => entry.geothermal },
      changed: () => this.#chose(),
      none: "This install defines no features.",
      several: true,
    });
    this.palette.fill(editor.library.features, worldOf(editor.model.state));
    for (const shelf of part("shelves").querySelectorAll("button")) shelf.addEventListener("click", () => this.palette.showShelf(shelf.value));
    button("delete").addEventListener("click", () => this.#delete());
    button("replace").addEventListener("click", () => this.#replace());
  }

  #chose() {
    const entries = this.palette.chosen;
    part("feature-facts").textContent = entries.length === 1 ? describe(entries[0]) : `A mixture of ${entries.map((entry) => entry.name).join(", ")}`;
    if (entries.length > 1) choose("features-tool", "scatter");
    else if (chosen("features-tool") === "select" && this.#selected.length === 0) choose("features-tool", "place");
    this.editor.redrawMarks();
  }

  /** @param {Point[]} cells */
  select(cells) {
    this.#selection = cells;
    choose("tab", "features");
    choose("features-tool", "select");
    this.editor.redrawMarks();
  }

  copy() {
    if (this.#selected.length === 0) return say("Select some features first.");
    this.#copied = this.#selected.map((feature) => ({ name: this.#nameOf(feature), cell: feature.cell }));
    say(`Copied ${counted(this.#copied.length, "feature")}. Ctrl+V puts a copy at the pointer.`, "good");
  }

  async paste() {
    const { editor } = this;
    if (this.#copied.length === 0) return say("Copy some features first. An area is pasted on the Terrain tab.");
    const to = editor.pointer?.ground ?? editor.model.groundAt(editor.camera);
    const by = (/** @type {"x" | "z"} */ axis) => Math.round(to[axis] / CELL - this.#copied.reduce((sum, { cell }) => sum + cell[axis], 0) / this.#copied.length);
    const offset = { x: by("x"), z: by("z") };
    const copies = this.#copied.map(({ name, cell }) => ({ name, cell: shifted(cell, offset) })).filter(({ cell }) => !editor.featureAt(cell));
    const place = (/** @type {string} */ feature) => ({ feature, at: copies.filter(({ name }) => name === feature).map(({ cell }) => cell), skip: true });
    await editor.session.send(...[...new Set(copies.map(({ name }) => name))].map((name) => ({ place: place(name), symmetry: editor.symmetry })));
    this.select(copies.map(({ cell }) => cell).filter((cell) => editor.featureAt(cell)));
    if (this.#selection.length < this.#copied.length) say(`There was no room for ${counted(this.#copied.length - this.#selection.length, "feature")}.`);
  }

  get #selected() {
    return this.#selection.flatMap((cell) => this.editor.featureAt(cell) ?? []);
  }

  /** @param {Feature} feature */
  #nameOf(feature) {
    return this.editor.model.state.kinds[feature.kind].name;
  }

  /**
   * Finds the feature whose footprint is at a point of the picture, or else the frontmost whose picture is.
   * @param {Point} point
   */
  #at(point) {
    const { editor } = this;
    const near = editor.featuresIn({ ...point, width: 0, height: 0 });
    const slack = 3 / editor.camera.zoom;
    return (
      near.findLast((feature) => holds(widened(editor.model.footprint(feature), slack), point)) ??
      near.findLast((feature) => {
        const area = editor.art.get(this.#nameOf(feature))?.area;
        return area && holds(area, { x: point.x - feature.drawn.x, z: point.z - feature.drawn.z });
      })
    );
  }

  /** @param {Point} point */
  #pickUp(point) {
    const feature = this.#at(point);
    if (feature) this.palette.reveal(this.editor.library.features.find((entry) => entry.name === this.#nameOf(feature)));
  }

  #delete() {
    const at = this.#selected.map((feature) => feature.cell);
    this.#selection = [];
    if (at.length > 0) void this.editor.sendSymmetric({ remove: { at, schema: this.editor.schemaNumber } });
  }

  #replace() {
    const [[from], [to]] = [this.#selected, this.palette.chosen];
    if (!from || !to) return say("Select a feature on the map, and choose its replacement in the palette.");
    void this.editor.session.send({ replace: { from: this.#nameOf(from), to: to.name } });
  }

  /** @param {Point} by */
  async #move(by) {
    const at = this.#selection;
    const moved = at.map((cell) => shifted(cell, by));
    this.#selection = moved;
    if (!(await this.editor.sendSymmetric({ move: { at, by, schema: this.editor.schemaNumber } }))) this.#selection = at;
    this.editor.redrawMarks();
  }

  /**
   * @param {import("../marks.js").Marks} marks
   * @param {string} name
   * @param {Point} drawn
   */
  #ghost(marks, name, drawn) {
    const picture = this.editor.art.get(name);
    if (picture) marks.ghost(picture.bitmap, { ...picture.area, x: drawn.x + picture.area.x, z: drawn.z + picture.area.z });
  }

  /** @returns {Tool} */
  placeTool() {
    const { editor } = this;
    /**
     * @param {FeatureEntry} entry
     * @param {Point} ground
     */
    const cellFor = (entry, ground) => ({ x: Math.round(ground.x / CELL - entry.width / 2), z: Math.round(ground.z / CELL - entry.height / 2) });
    let obstacle = "";
    const probe = settled(0, async () => {
      const [entry] = this.palette.chosen;
      if (!entry || !editor.pointer) return;
      // A click is judged by itself, so a failure here only leaves the outline green.
      obstacle = await ask("/obstacle", { name: editor.name, feature: entry.name, ...cellFor(entry, editor.pointer.ground) }).catch(() => "");
      editor.redrawMarks();
    });
    /** @type {{last: Point, entry: FeatureEntry, add: (...points: Point[]) => void} | null} */
    let stroke = null;
    return {
      hint: () => {
        if (this.palette.chosen.length === 0) return "Choose a feature in the palette, or Alt+click one on the map.";
        return obstacle && !stroke ? `No room: it ${obstacle}.` : "Click to place it, or drag to lay a row.";
      },
      hover: probe,
      down: ({ ground, picture, alt }) => {
        const [entry] = this.palette.chosen;
        if (alt) return this.#pickUp(picture);
        if (!entry) return say("Choose a feature first.");
        const { symmetry } = editor;
        let parts = 0;
        const add = editor.session.stroke((at) => ({ place: { feature: entry.name, at, skip: parts++ > 0 || at.length > 1 }, symmetry }));
        stroke = { last: ground, entry, add };
        add(cellFor(entry, ground));
      },
      drag: ({ ground }) => {
        if (!stroke) return;
        const { entry } = stroke;
        const points = along(stroke.last, ground, CELL);
        stroke.add(...points.map((point) => cellFor(entry, point)));
        stroke.last = points.at(-1) ?? stroke.last;
      },
      up: () => (stroke = null),
      draw: (marks, pointer) => {
        const [entry] = this.palette.chosen;
        if (!pointer || !entry) return;
        const [width, height] = [entry.width * CELL, entry.height * CELL];
        const cell = cellFor(entry, pointer.ground);
        for (const middle of editor.images({ x: cell.x * CELL + width / 2, z: cell.z * CELL + height / 2 })) {
          const drawn = editor.model.project(middle);
          this.#ghost(marks, entry.name, drawn);
          marks.outline([{ x: drawn.x - width / 2, z: drawn.z - height / 2, width, height }], obstacle && !stroke ? INK.bad : INK.good, 2);
        }
      },
    };
  }

  /** @returns {Tool} */
  scatterTool() {
    return roundBrush(this.editor, {
      size: input("scatter-radius"),
      hint: () => "Drag to strew the chosen features. Shift+click in the palette makes a mixture.",
      begin: ({ picture, alt }) => {
        const features = this.palette.chosen.map((entry) => entry.name);
        if (alt) this.#pickUp(picture);
        else if (features.length === 0) say("Choose a feature first.");
        if (alt || features.length === 0) return null;
        const options = { features, density: input("density").valueAsNumber, anywhere: input("anywhere").checked, seed: Math.floor(Math.random() * 2 ** 32) };
        return (dabs) => ({ scatter: { ...options, ...dabs } });
      },
    });
  }

  /** @returns {Tool} */
  selectTool() {
    const { editor } = this;
    /** @type {{from: Point, to: Point, moving: boolean} | null} */
    let drag = null;
    const offset = () => (drag?.moving ? { x: Math.round((drag.to.x - drag.from.x) / CELL), z: Math.round((drag.to.z - drag.from.z) / CELL) } : { x: 0, z: 0 });
    /** @param {Feature[]} features */
    const add = (features) => {
      this.#selection = [...new Map([...this.#selected, ...features].map(({ cell }) => [keyOf(cell), cell])).values()];
    };
    return {
      hint: () => {
        const selected = this.#selected;
        if (selected.length === 0) return "Click a feature, or drag around several.";
        return `${selected.length === 1 ? this.#nameOf(selected[0]) : `${selected.length} features`}: drag or use the arrows to move, or press Delete.`;
      },
      down: ({ picture, ground, shift, alt }) => {
        if (alt) return this.#pickUp(picture);
        const feature = this.#at(picture);
        const isSelected = feature !== undefined && this.#selection.some((cell) => keyOf(cell) === keyOf(feature.cell));
        if (!shift && !isSelected) this.#selection = [];
        if (shift && isSelected) this.#selection = this.#selection.filter((cell) => keyOf(cell) !== keyOf(feature.cell));
        else if (feature) add([feature]);
        const moving = feature !== undefined && !shift;
        drag = { from: moving ? ground : picture, to: moving ? ground : picture, moving };
      },
      drag: ({ picture, ground }) => drag && (drag.to = drag.moving ? ground : picture),
      up: () => {
        const by = offset();
        if (by.x !== 0 || by.z !== 0) void this.#move(by);
        const box = drag && !drag.moving && between(drag.from, drag.to);
        if (box && box.width + box.height > 0) add(editor.featuresIn(box).filter((feature) => overlap(box, editor.model.footprint(feature))));
        drag = null;
      },
      press: (key) => {
        if (key === "ctrl+a") add(editor.featuresIn({ x: 0, z: 0, width: editor.model.size.x, height: editor.model.size.z }));
        else if (this.#selection.length === 0) return false;
        else if (key === "Delete" || key === "Backspace") this.#delete();
        else if (key === "Escape") [this.#selection, drag] = [[], null];
        else if (key in NUDGES) void this.#move(NUDGES[key]);
        else return false;
        return true;
      },
      draw: (marks) => {
        const by = offset();
        const moved = this.#selected.map((feature) => ({ ...feature, drawn: { x: feature.drawn.x + by.x * CELL, z: feature.drawn.z + by.z * CELL } }));
        if (by.x !== 0 || by.z !== 0) for (const feature of moved) this.#ghost(marks, this.#nameOf(feature), feature.drawn);
        marks.outline(moved.map((feature) => editor.model.footprint(feature)), INK.chosen, 2);
        if (drag && !drag.moving) marks.outline([between(drag.from, drag.to)], INK.chosen, 1);
      },
    };
  }
}
