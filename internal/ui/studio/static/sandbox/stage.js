// One unit, driven by its script, on the unit's own page.

import { find } from "../dom.js";
import { Program } from "../gl.js";
import { onKeys, viewKeys } from "../keys.js";
import { clamp } from "../map/geometry.js";
import { Camera } from "./camera.js";
import { Inspector } from "./inspector.js";
import { Painter } from "./painter.js";
import { clearedPen, setText, showWeapons } from "./panels.js";
import { Recorder } from "./recorder.js";
import { fail, isPressed, messageOf, press, Session } from "./session.js";
import * as shaders from "./shaders.js";

/** @import { Frame, StageState, Vector } from "./types.js" */

const RING = 14;
const LAND = [0.45, 0.5, 0.42];
const WATER = [0.2, 0.42, 0.58];

class Stage {
  yaw = -0.45;
  pitch = 0.55;
  closeness = 1;
  /** @type {StageState | undefined} */
  state;
  /** The height of the land or the sea. */
  surface = 0;
  /** @type {Recorder | undefined} */
  recorder;
  stepLine = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.unit = root.dataset.unit ?? "";
    this.marks = find(root, "[data-layer=marks]", HTMLCanvasElement);
    this.camera = new Camera(this.marks);
    this.drawing = this.prepareDrawing();
    this.inspector = new Inspector(find(root, ".inspector", HTMLDetailsElement), () => this.session.refresh());
    this.session = new Session(root, this);
    this.height = find(root, "[name=height]", HTMLInputElement);
    this.listenToButtons();
    this.listenToPointer();
    onKeys(this.marks, viewKeys((across, down, event) => this.nudge(across, down, event.shiftKey), (inwards) => this.zoom(1.15 ** inwards), 1));
    new ResizeObserver(() => this.draw()).observe(this.marks);
    this.session.open(`?${new URLSearchParams({ unit: this.unit })}`, "").catch((error) => fail(root, error));
  }

  /** @returns {{painter: Painter, board: Program}} */
  prepareDrawing() {
    const painter = new Painter(find(this.root, "[data-layer=picture]", HTMLCanvasElement), this.camera);
    painter.relief = 0.6;
    painter.sideShift = Number(find(this.root, "[name=side]", HTMLSelectElement).value);
    return { painter, board: new Program(painter.gl, shaders.floorVertex, shaders.boardFragment) };
  }

  takeContext() {
    this.drawing = this.prepareDrawing();
  }

  /** @param {string} selector */
  button(selector) {
    return find(this.root, selector, HTMLButtonElement);
  }

  listenToButtons() {
    const { root, session } = this;
    for (const verb of ["move", "switch", "aim", "build", "restart"]) {
      const toggle = this.button(`[data-toggle=${verb}]`);
      toggle.addEventListener("click", () => session.send({ do: verb, on: !isPressed(toggle) }));
    }
    const severity = find(root, "input[name=severity]", HTMLInputElement);
    severity.addEventListener("input", () => setText(find(root, "output[name=severity]", HTMLElement), severity.value));
    const actions = {
      hit: () => session.send({ do: "hit" }),
      die: () => session.send({ do: "die", value: severity.valueAsNumber }),
      restart: () => session.send({ do: "restart", on: this.state?.water ?? false }),
      continue: () => session.pause(false),
      next: () => {
        this.stepLine = true;
        session.refresh();
      },
      record: () => this.record(!this.recorder),
    };
    for (const [name, act] of Object.entries(actions)) this.button(`[data-do=${name}]`).addEventListener("click", act);
    const side = find(root, "[name=side]", HTMLSelectElement);
    side.addEventListener("change", () => {
      this.drawing.painter.sideShift = Number(side.value);
      this.draw();
    });
    this.height.addEventListener("input", () => this.state && this.aimAt(this.state.point));
  }

  listenToPointer() {
    const { marks, camera } = this;
    /** @type {"point" | "camera" | undefined} */
    let dragging;
    /** @param {PointerEvent} event */
    const onRing = (event) => {
      const ring = this.ring();
      return Math.hypot(event.offsetX - ring.x, event.offsetY - ring.y) < 1.5 * RING;
    };
    marks.addEventListener("pointerdown", (event) => {
      dragging = onRing(event) ? "point" : "camera";
      marks.setPointerCapture(event.pointerId);
    });
    marks.addEventListener("lostpointercapture", () => (dragging = undefined));
    marks.addEventListener("pointermove", (event) => {
      marks.style.cursor = onRing(event) ? "move" : "grab";
      if (dragging === "point") this.aimAt(camera.unproject(event.offsetX, event.offsetY, this.surface + this.height.valueAsNumber));
      if (dragging === "camera") this.turn(-event.movementX / 120, event.movementY / 120);
    });
    marks.addEventListener("wheel", (event) => {
      // Otherwise the page could not be scrolled past the stage.
      if (document.activeElement !== marks) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    });
  }

  /**
   * @param {number} across
   * @param {number} down
   * @param {boolean} aims moves the target, and not the camera
   */
  nudge(across, down, aims) {
    if (!aims) return this.turn(-across / 8, down / 8);
    const ring = this.ring();
    this.aimAt(this.camera.unproject(ring.x + 20 * across, ring.y + 20 * down, this.surface + this.height.valueAsNumber));
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, 0.05, Math.PI / 2);
    this.draw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.closeness = clamp(this.closeness * factor, 0.05, 6);
    this.draw();
  }

  /** @param {Vector} point */
  aimAt([x, , z]) {
    this.session.send({ do: "point", at: [x, this.surface + this.height.valueAsNumber, z] });
  }

  /** Where the target's handle is. It stays at the edge while the target is out of view. */
  ring() {
    const { x, y } = this.camera.project(this.state?.point ?? [0, 0, 0]);
    return { x: clamp(x, RING, this.marks.clientWidth - RING), y: clamp(y, RING, this.marks.clientHeight - RING) };
  }

  /** @param {boolean} on */
  record(on) {
    const button = this.button("[data-do=record]");
    press(button, on);
    setText(button, on ? "Stop and save" : "Record a GIF");
    this.recorder?.download(`${this.unit}.gif`).catch((error) => this.session.say(messageOf(error), "error"));
    this.recorder = on ? new Recorder(this.drawing.painter.canvas) : undefined;
    this.session.refresh();
  }

  wishes() {
    const wishes = { inspect: this.inspector.root.open, breakpoints: this.inspector.breakpoints, step_line: this.stepLine };
    this.stepLine = false;
    return wishes;
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array<ArrayBuffer>} data
   */
  show(frame, data) {
    const state = frame.stage;
    if (!state) return;
    const pointMoved = String(state.point) !== String(this.state?.point);
    if (state.held >= 0 && state.stops !== this.state?.stops) this.session.pause(true);
    this.state = state;
    this.surface = Math.max(state.floor, frame.sea);
    if (this.drawing.painter.take(frame, data) || pointMoved || this.recorder) this.draw();
    this.recorder?.capture(frame.tick);
    if (this.recorder?.full) this.record(false);

    const pressed = { move: state.moving, switch: state.unit.on, aim: state.aiming, build: state.building, restart: state.water };
    for (const [verb, on] of Object.entries(pressed)) press(this.button(`[data-toggle=${verb}]`), on);
    this.button("[data-toggle=move]").disabled = !state.mobile;
    this.button("[data-toggle=aim]").disabled = state.unit.weapons.length === 0;
    this.button("[data-toggle=build]").disabled = !state.builder;
    this.button("[data-do=continue]").disabled = state.held < 0;
    this.button("[data-do=next]").disabled = state.held < 0;
    showWeapons(find(this.root, ".weapons", HTMLElement), state.unit.weapons, (slot) => this.session.send({ do: "fire", value: slot }));
    setText(find(this.root, "[data-show=health]", HTMLElement), state.dead ? "Dead." : `Health ${state.unit.health.toLocaleString("en")} of ${state.unit.max_health.toLocaleString("en")}.`);
    this.inspector.show(state);
  }

  draw() {
    const { state, camera, marks } = this;
    const { painter, board } = this.drawing;
    if (!state || marks.clientHeight === 0) return;
    camera.centre = state.centre;
    camera.zoom = (this.closeness * Math.min(marks.clientHeight, marks.clientWidth)) / (2.1 * state.radius + 2);
    camera.orbit(this.yaw, this.pitch);
    painter.draw(() => {
      const half = 2048;
      painter.use(board);
      painter.gl.uniform4f(board.uniform("square"), state.centre[0] - half, this.surface, state.centre[2] - half, 2 * half);
      painter.gl.uniform3fv(board.uniform("paint"), this.surface > state.floor ? WATER : LAND);
      painter.gl.drawArrays(painter.gl.TRIANGLE_STRIP, 0, 4);
    });

    const pen = clearedPen(marks);
    const ring = this.ring();
    const top = camera.project(state.point);
    const foot = camera.project([state.point[0], this.surface, state.point[2]]);
    pen.strokeStyle = "#ffd84a";
    pen.lineWidth = 2;
    pen.arc(ring.x, ring.y, RING - 3, 0, 2 * Math.PI);
    pen.rect(top.x - 1, top.y - 1, 2, 2);
    pen.moveTo(top.x, top.y);
    pen.lineTo(foot.x, foot.y);
    pen.stroke();
  }
}

const root = find(document, "#stage", HTMLElement);
// Drawing takes memory, so it starts only once the stage has been scrolled to.
const watcher = new IntersectionObserver((entries) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  watcher.disconnect();
  try {
    new Stage(root);
  } catch (error) {
    fail(root, error);
  }
});
watcher.observe(root);
