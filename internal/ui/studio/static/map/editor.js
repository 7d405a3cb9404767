/** @import {Area, Command, Feature, Library, Point, Pointer, State, Tool} from "./types.js" */
import { find } from "../dom.js";
import { context } from "../gl.js";
import { Art } from "./art.js";
import { Camera } from "./camera.js";
import { covering, holds, keyOf, scaled, widened } from "./geometry.js";
import { INK, Marks } from "./marks.js";
import { Model } from "./model.js";
import { capitalized, complain, input, part, say, select } from "./page.js";
import { Scene } from "./scene.js";
import { Session } from "./session.js";
import { CELL, SQUARE } from "./types.js";

/** How far from its anchor a feature's picture is looked for, in pixels. */
const FEATURE_REACH = 320;

/** Holds the parts together, and draws a frame when any of them asks. */
export class Editor {
  /** @type {Tool} */
  tool = { hint: () => "" };
  /** @type {Pointer | null} */
  pointer = null;
  /** The tab that is open. */
  tab = "";
  schemaNumber = 0;
  /** @type {Set<string>} the north-west cells of the features that the game would drop */
  lost = new Set();
  /** @type {((state: State) => void)[]} */
  onState = [];
  /** @type {(() => void)[]} */
  onFrame = [];
  /** @type {((marks: Marks) => void)[]} each draws whichever tool is chosen */
  overMap = [];
  #frame = 0;
  #sceneChanged = true;
  #sending = false;

  /**
   * @param {State} state
   * @param {Library} library
   */
  constructor(state, library) {
    this.name = state.name;
    this.library = library;
    this.model = new Model(state);
    this.art = new Art(() => this.redraw());
    this.camera = new Camera(part("view"), () => this.model.size, () => this.redraw());
    this.marks = new Marks(find(document, "#marks", HTMLCanvasElement), this.camera);
    this.canvas = find(document, "#scene", HTMLCanvasElement);
    const gl = context(this.canvas, { alpha: false, antialias: false, depth: false });
    this.scene = new Scene(this, gl);
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would not give it back
      say("The browser has taken the picture away. Your work is stored; reload the page if it does not come back.", "error");
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.scene = new Scene(this, gl);
      this.redraw();
    });
    this.session = new Session(state, {
      state: (next) => this.#take(next),
      problem: complain,
      busy: (busy) => {
        this.#sending = busy;
        this.redrawMarks();
      },
    });
    new ResizeObserver(() => this.redraw()).observe(part("view"));
  }

  /** @param {State} state */
  #take(state) {
    if (state.revision !== this.model.state.revision && this.model.state.notes.length > 0) part("message").hidden = true;
    this.model.apply(state);
    this.scene.update(state);
    this.announce(state);
  }

  /** @param {State} state */
  announce(state) {
    this.schemaNumber = Math.max(0, Math.min(this.schemaNumber, state.schemas.length - 1));
    for (const listener of this.onState) listener(state);
    if (state.notes.length > 0) say(state.notes.map((note) => `${capitalized(note)}.`).join(" "));
    this.redraw();
  }

  get schema() {
    return this.model.state.schemas[this.schemaNumber] ?? { type: "", fields: [], starts: [], features: [], units: null };
  }

  /** @param {number} number */
  showSchema(number) {
    this.schemaNumber = number;
    this.announce({ ...this.model.state, whole: false, blocks: [], notes: [] });
  }

  get symmetry() {
    return select("symmetry").value;
  }

  /**
   * Sends a command that follows the chosen symmetry.
   * @param {Command} command
   */
  sendSymmetric(command) {
    return this.session.send({ ...command, symmetry: this.symmetry });
  }

  /**
   * Returns a point of the ground, and then its images under the symmetry.
   * @param {Point} ground
   * @returns {Point[]}
   */
  images(ground) {
    const centre = { x: this.model.state.centre.x * CELL, z: this.model.state.centre.z * CELL };
    const [x, z] = [ground.x - centre.x, ground.z - centre.z];
    return this.library.symmetries[this.symmetry].map(([a, b, c, d]) => ({ x: centre.x + a * x + b * z, z: centre.z + c * x + d * z }));
  }

  /**
   * Finds the feature of the terrain, or else of the schema, that has its north-west corner at a cell.
   * @param {Point} cell
   */
  featureAt(cell) {
    return this.model.featureAt(cell) ?? this.schema.features.find((feature) => feature.cell.x === cell.x && feature.cell.z === cell.z);
  }

  /**
   * Lists the features that may show in an area, from back to front.
   * @param {Area} area
   */
  featuresIn(area) {
    const { kinds } = this.model.state;
    const near = widened(area, FEATURE_REACH);
    return [...this.model.featuresNear(near), ...this.schema.features]
      .filter((feature) => holds(near, feature.drawn))
      .sort((a, b) => Number(kinds[b.kind].flat) - Number(kinds[a.kind].flat) || a.cell.z - b.cell.z || a.cell.x - b.cell.x);
  }

  redraw() {
    this.#sceneChanged = true;
    this.redrawMarks();
  }

  /** Is enough where only the pointer or a tool has changed. */
  redrawMarks() {
    part("view").ariaBusy = "true";
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { camera, marks } = this;
    const sceneChanged = this.#sceneChanged;
    this.#sceneChanged = false;
    camera.step();
    const features = input("show-features").checked ? this.featuresIn(camera.visible) : [];
    const onHeights = this.tab === "heights" && !this.model.state.style; // drawn ground shows its own shape and shores
    const contours = onHeights || input("show-contours").checked ? input("contour-step").valueAsNumber || 0 : 0;
    if (sceneChanged) this.scene.draw(this.canvas, features, { sea: onHeights || input("show-sea").checked, contours });
    marks.begin();
    this.#markGround();
    this.#markFeatures(features);
    for (const start of this.schema.starts) marks.badge(this.model.project(start.at), start.number, "#fff");
    for (const draw of this.overMap) draw(marks);
    this.tool.draw?.(marks, this.pointer);
    part("hint").textContent = this.tool.hint();
    for (const listener of this.onFrame) listener();
    part("view").ariaBusy = String(this.#sending || this.#frame !== 0 || this.scene.ground.loading + this.art.loading > 0);
  }

  #markGround() {
    const { marks, camera, model } = this;
    const { size } = model;
    const { playable, centre, kingdoms } = model.state;
    if (!kingdoms) {
      const unseen = "#00000088";
      marks.shade({ x: playable.x, z: 0, width: size.x - playable.x, height: playable.z }, unseen);
      marks.shade({ x: 0, z: playable.z, width: size.x, height: size.z - playable.z }, unseen);
    }
    if (input("show-grid").checked) {
      const closest = 12; // pixels of the screen
      const step = [1, 4, 16, 64].map((squares) => squares * SQUARE).find((side) => side * camera.zoom >= closest) ?? Infinity;
      const { x, z, width, height } = scaled(covering(camera.visible, step, size), step);
      const lines = [];
      for (let at = x; at < x + width; at += step) lines.push([{ x: at, z }, { x: at, z: Math.min(z + height, size.z) }]);
      for (let at = z; at < z + height; at += step) lines.push([{ x, z: at }, { x: Math.min(x + width, size.x), z: at }]);
      marks.lines(lines, INK.grid);
    }
    if (this.symmetry) {
      const middle = model.project({ x: centre.x * CELL, z: centre.z * CELL });
      marks.lines([[{ x: middle.x, z: 0 }, { x: middle.x, z: size.z }], [{ x: 0, z: middle.z }, { x: size.x, z: middle.z }]], INK.faint);
    }
  }

  /** @param {Feature[]} features */
  #markFeatures(features) {
    const { marks, model } = this;
    const footprints = (/** @type {Feature[]} */ some) => some.map((feature) => model.footprint(feature));
    const legibleZoom = 0.3;
    if (input("show-footprints").checked || (this.tab === "features" && this.camera.zoom > legibleZoom)) marks.outline(footprints(features), INK.faint, 1);
    const undrawn = model.state.kinds.map(() => false);
    for (const kind of new Set(features.map((feature) => feature.kind))) undrawn[kind] = this.art.get(model.state.kinds[kind].name) === null;
    for (const area of footprints(features.filter((feature) => undrawn[feature.kind]))) marks.shade(area, INK.missing);
    if (this.lost.size > 0) marks.outline(footprints(features.filter((feature) => this.lost.has(keyOf(feature.cell)))), INK.bad, 2);
  }
}
