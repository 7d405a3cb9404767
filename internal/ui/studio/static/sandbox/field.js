// Many units on a map: the camera, the selection, and the orders that clicks stand for.

import { find } from "../dom.js";
import { onKeys, viewKeys } from "../keys.js";
import { clamp } from "../map/geometry.js";
import { counted } from "../map/page.js";
import { Quads } from "../quads.js";
import { SIDE, Tiles } from "../tiles.js";
import { Camera } from "./camera.js";
import { keepScene, keptScene } from "./kept.js";
import { Minimap } from "./minimap.js";
import { Painter } from "./painter.js";
import { clearedPen, setText } from "./panels.js";
import { call, fail, isPressed, messageOf, Session } from "./session.js";
import { Sidebar } from "./sidebar.js";

/** @import { Command, FieldState, Frame, UnitMark } from "./types.js" */
/** @import { Tool } from "./sidebar.js" */
/** @typedef {{x: number, y: number}} Point */

const HINTS = {
  none: "Click or drag to select; right-click to move or attack. Drag with the right button to pan, and use the wheel to zoom.",
  place: "Click to place. Esc or a right-click ends it.",
  order: "Click the place or the target. Shift adds the order to the queue.",
};
/** A press that moves less is a click. */
const CLICK_SLACK = 5;

class Field {
  /** @type {FieldState | undefined} */
  state;
  /** @type {Set<number>} */
  selected = new Set();
  /** @type {Tool | undefined} */
  tool;
  /** @type {Point | undefined} */
  pointer;
  /** @type {{from: Point, pans: boolean, moved: boolean} | undefined} */
  drag;
  centred = false;
  /** Set while a scene that was kept hurries on to its last order. */
  resuming = false;
  drawingDue = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.marks = find(root, "[data-layer=marks]", HTMLCanvasElement);
    this.camera = new Camera(this.marks);
    this.drawing = this.prepareDrawing();
    this.session = new Session(root, this);
    this.minimap = new Minimap(find(root, ".minimap", HTMLCanvasElement), this.camera, () => this.pan(0, 0));
    this.sidebar = new Sidebar(root, { choose: (tool) => this.choose(tool), order: (command) => this.order(command) });
    this.listen();
    new ResizeObserver(() => this.redraw()).observe(this.marks);
    void this.start();
  }

  /** @returns {{painter: Painter, quads: Quads, ground: Tiles}} */
  prepareDrawing() {
    const painter = new Painter(find(this.root, "[data-layer=picture]", HTMLCanvasElement), this.camera);
    const ground = new Tiles(painter.gl, ({ x, z, width }, level) => this.patch(level, x / width, z / width), () => this.redraw());
    return { painter, quads: new Quads(painter.gl), ground };
  }

  takeContext() {
    this.drawing = this.prepareDrawing();
  }

  /**
   * @param {number} level
   * @param {number} column
   * @param {number} row
   * @returns {Promise<ImageData>}
   */
  async patch(level, column, row) {
    const response = await call(`${this.session.address}/ground?level=${level}&column=${column}&row=${row}`);
    return new ImageData(new Uint8ClampedArray(await response.arrayBuffer()), SIDE);
  }

  async start() {
    const kept = keptScene();
    const problem = kept ? await this.open(kept) : "";
    this.resuming = Boolean(kept) && !problem;
    if (this.resuming) return;
    const failure = await this.open(this.root.dataset.scene ?? "");
    if (failure) fail(this.root, failure);
    else if (problem) this.session.say(`your last scene does not open: ${problem}`, "error");
  }

  /**
   * @param {BodyInit} scene
   * @returns {Promise<string>} Why it does not open, or "".
   */
  async open(scene) {
    try {
      await this.session.open("", scene);
    } catch (error) {
      return messageOf(error);
    }
    this.selected.clear();
    this.centred = false;
    this.resuming = false;
    find(this.root, "[data-do=save]", HTMLAnchorElement).href = `${this.session.address}/scene`;
    find(this.root, "[action='/play'] input", HTMLInputElement).value = this.session.address.split("/").at(-1) ?? "";
    return "";
  }

  /** @param {File} file */
  async load(file) {
    const problem = await this.open(file);
    if (!problem) history.pushState(null, "", "/field"); // Back leads to the scene before
    else if (this.session.address) this.session.say(problem, "error");
    else fail(this.root, problem);
  }

  listen() {
    const { root, marks, session } = this;
    find(root, "[data-do=restart]", HTMLElement).addEventListener("click", () => session.send({ do: "restart" }));
    const file = find(root, "[name=scene]", HTMLInputElement);
    file.addEventListener("change", async () => {
      const chosen = file.files?.item(0);
      if (chosen) await this.load(chosen);
      file.value = "";
    });
    // A link within the page, to an anchor, leaves the scene as it is.
    addEventListener("popstate", () => location.hash || location.reload());
    marks.addEventListener("contextmenu", (event) => event.preventDefault());
    marks.addEventListener("pointerdown", (event) => {
      marks.setPointerCapture(event.pointerId);
      this.pointer = { x: event.offsetX, y: event.offsetY };
      this.drag = { from: this.pointer, pans: event.button !== 0 || event.pointerType === "touch", moved: false };
    });
    marks.addEventListener("pointermove", (event) => this.move({ x: event.offsetX, y: event.offsetY }));
    marks.addEventListener("pointerup", (event) => this.release(event));
    marks.addEventListener("pointerleave", () => (this.pointer = undefined));
    marks.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, { x: event.offsetX, y: event.offsetY });
    });
    this.listenToKeys();
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.choose(undefined));
  }

  /** @param {Tool | undefined} tool */
  choose(tool) {
    this.tool = tool;
    this.marks.style.cursor = tool ? "crosshair" : "";
    this.session.refresh();
  }

  /** @param {Command} command */
  order(command) {
    this.session.send({ ...command, units: [...this.selected] });
  }

  /** @param {Point} to */
  move(to) {
    const { drag, pointer } = this;
    this.pointer = to;
    if (this.tool) this.session.refresh();
    if (!drag || !pointer) return;
    drag.moved ||= Math.hypot(to.x - drag.from.x, to.y - drag.from.y) > CLICK_SLACK;
    if (drag.pans && drag.moved) this.pan(pointer.x - to.x, pointer.y - to.y);
    this.redraw();
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { drag, tool } = this;
    const at = { x: event.offsetX, y: event.offsetY };
    this.drag = undefined;
    this.redraw();
    if (!drag || (drag.pans && drag.moved) || event.button === 1) return;
    if (event.button === 2 && tool) {
      this.choose(undefined);
    } else if (event.button === 2) {
      this.obviousOrder(at, event.shiftKey);
    } else if (tool?.verb === "place") {
      this.session.send({ ...this.sidebar.placing(), ...this.place(at) });
    } else if (tool) {
      const target = tool.verb === "attack" ? this.unitAt(at)?.number : undefined;
      this.order({ do: tool.verb, type: tool.type ?? "", target: target ?? 0, queue: event.shiftKey, ...this.place(at) });
      if (!event.shiftKey) this.choose(undefined);
    } else {
      const clicked = this.unitAt(at);
      this.select(drag.moved ? this.unitsIn(drag.from, at) : clicked ? [clicked] : [], event.shiftKey);
    }
  }

  /**
   * @param {Point} at
   * @param {boolean} queue
   */
  obviousOrder(at, queue) {
    const own = this.state?.units.find((unit) => this.selected.has(unit.number));
    const target = this.unitAt(at);
    if (!own) return;
    if (target && target.side !== own.side) this.order({ do: "attack", target: target.number, queue });
    else if (target?.unfinished) this.order({ do: "assist", target: target.number, queue });
    else if (this.state?.selected?.factory && this.state.selected.products.length > 0) this.order({ do: "rally", ...this.place(at) });
    else this.order({ do: "move", queue, ...this.place(at) });
  }

  /**
   * @param {UnitMark[]} units
   * @param {boolean} add
   */
  select(units, add) {
    if (!add) this.selected.clear();
    for (const unit of units) this.selected.add(unit.number);
    this.session.refresh();
    this.redraw();
  }

  listenToKeys() {
    const { marks } = this;
    const middle = () => ({ x: marks.clientWidth / 2, y: marks.clientHeight / 2 });
    onKeys(marks, {
      ...viewKeys((across, down) => this.pan(across, down), (inwards) => this.zoom(1.25 ** inwards, middle())),
      " ": () => this.session.pause(!isPressed(this.session.pauseButton)),
      a: () => this.select(this.state?.units.filter((unit) => unit.side === this.sidebar.placing().side) ?? [], false),
      s: () => this.order({ do: "stop" }),
      Delete: () => this.order({ do: "remove" }),
    });
  }

  /**
   * Says where a command is meant. The server knows the heights, and finds the ground that is drawn there.
   * @param {Point} at
   */
  place(at) {
    return { at: this.camera.unproject(at.x, at.y, 0), drawn: true };
  }

  /** @param {Point} at */
  unitAt(at) {
    let nearest;
    let least = Infinity;
    for (const unit of this.state?.units ?? []) {
      const { x, y } = this.camera.project(unit.at);
      const distance = Math.hypot(x - at.x, y - at.y);
      if (distance < Math.min(least, unit.radius * this.camera.zoom + CLICK_SLACK)) [nearest, least] = [unit, distance];
    }
    return nearest;
  }

  /**
   * @param {Point} a
   * @param {Point} b
   */
  unitsIn(a, b) {
    return (this.state?.units ?? []).filter((unit) => {
      const { x, y } = this.camera.project(unit.at);
      return (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
    });
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { camera } = this;
    const [width, height] = this.state?.size ?? [0, 0];
    const x = camera.centre[0] + across / camera.zoom;
    const z = camera.centre[2] + down / camera.zoom;
    camera.centre = [clamp(x, 0, width), 0, clamp(z, 0, height)];
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} around stays where it is
   */
  zoom(factor, around) {
    const { camera } = this;
    const kept = camera.unproject(around.x, around.y, 0);
    camera.zoom = clamp(camera.zoom * factor, 1 / 32, 6);
    const moved = camera.project(kept);
    this.pan(moved.x - around.x, moved.y - around.y);
  }

  wishes() {
    const { tool, pointer } = this;
    const selected = [...this.selected];
    const type = tool?.verb === "place" ? this.sidebar.placing().type : tool?.type;
    return type && pointer ? { selected, preview: { do: "place", type, ...this.place(pointer) } } : { selected };
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array<ArrayBuffer>} data
   */
  show(frame, data) {
    const state = frame.field;
    if (!state) return;
    this.state = state;
    if (frame.scene && !keepScene(frame.scene)) this.session.say("the browser cannot keep this scene, so save it before you leave", "warning");
    this.resuming &&= frame.tick < state.last_order;
    if (this.resuming) this.session.hurry(state.last_order - frame.tick);
    if (!this.centred) {
      this.centred = !this.resuming;
      this.camera.centre = [Math.round(state.focus[0]), 0, Math.round(state.focus[2] - state.focus[1] / 2)];
    }
    const breath = 15;
    if (!this.resuming && this.session.running && state.idle > 2 * breath) this.session.hurry(state.idle - breath);
    if (frame.atlas) {
      this.drawing.ground.invalidate(() => true);
      void this.minimap.load(state.size, (...place) => this.patch(...place)).then(() => this.redraw());
    }
    if (this.drawing.painter.take(frame, data)) this.redraw();
    this.sidebar.show(state, state.units.filter((unit) => this.selected.has(unit.number)).length, this.tool);
    const hint = !this.tool ? HINTS.none : this.tool.verb === "place" ? HINTS.place : HINTS.order;
    setText(find(this.root, "[data-show=hint]", HTMLElement), state.refusal ?? hint);
    setText(find(this.root, "[data-show=name]", HTMLElement), `Field: ${state.name}${state.to_come ? `, ${counted(state.to_come, "order")} to come` : ""}`);
  }

  redraw() {
    if (this.drawingDue) return;
    this.drawingDue = true;
    requestAnimationFrame(() => {
      this.drawingDue = false;
      const { state } = this;
      if (!state || !this.session.address) return;
      this.drawing.painter.draw(() => this.drawGround(state));
      this.drawMarks(state);
      this.minimap.draw(state, this.selected);
    });
  }

  /** @param {FieldState} state */
  drawGround({ size }) {
    const { camera, marks } = this;
    const { quads, ground } = this.drawing;
    const [x, , z] = camera.unproject(0, 0, 0);
    const view = { x, z, width: marks.clientWidth / camera.zoom, height: marks.clientHeight / camera.zoom };
    quads.begin(view);
    for (const { texture, area } of ground.show(view, camera.zoom * devicePixelRatio, { x: size[0], z: size[1] })) quads.add(texture, area);
    quads.flush();
  }

  /** @param {FieldState} state */
  drawMarks(state) {
    const { camera, drag, pointer } = this;
    const pen = clearedPen(this.marks);
    // A dark rim lets it show on sand and snow.
    const box = (/** @type {[number, number, number, number]} */ ...area) => {
      Object.assign(pen, { strokeStyle: "#000c", lineWidth: 4 }).strokeRect(...area);
      Object.assign(pen, { strokeStyle: "#9dff8a", lineWidth: 2 }).strokeRect(...area);
    };
    for (const unit of state.units) {
      const chosen = this.selected.has(unit.number);
      if (!chosen && unit.health >= 1) continue;
      const { x, y } = camera.project(unit.at);
      const half = Math.max(4, unit.radius * camera.zoom);
      if (chosen) box(x - half, y - half, 2 * half, 2 * half);
      pen.fillStyle = "#000a";
      pen.fillRect(x - half, y + half + 2, 2 * half, 3);
      pen.fillStyle = `hsl(${120 * unit.health} 90% 50%)`;
      pen.fillRect(x - half, y + half + 2, 2 * half * unit.health, 3);
    }
    if (drag?.moved && !drag.pans && !this.tool && pointer) box(drag.from.x, drag.from.y, pointer.x - drag.from.x, pointer.y - drag.from.y);
  }
}

const root = find(document, "#field", HTMLElement);
try {
  new Field(root);
} catch (error) {
  fail(root, error);
}
