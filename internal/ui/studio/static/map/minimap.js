/** @import {Editor} from "./editor.js" */
import { find } from "../dom.js";
import { paint, settled } from "./api.js";
import { clamp } from "./geometry.js";
import { input } from "./page.js";
import { SQUARE } from "./types.js";

/** @type {{holds: (entry?: import("./types.js").FeatureEntry) => boolean | undefined, colour: string, side: number}[]} from the bottom up */
const DOTS = [
  { holds: (entry) => entry?.blocking, colour: "#0b2b0b99", side: 1 },
  { holds: (entry) => entry?.deposit, colour: "#5ee0ff", side: 3 },
  { holds: (entry) => entry?.geothermal, colour: "#ff8c28", side: 3 },
];

/**
 * Shows the whole map with the view's place on it, and moves the view.
 * @param {Editor} editor
 */
export function addMinimap(editor) {
  const { model, camera } = editor;
  const canvas = find(document, "#minimap", HTMLCanvasElement);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {ImageBitmap | null} */
  let picture = null;

  const layout = () => {
    const scale = canvas.width / Math.max(model.size.x, model.size.z);
    return { scale, x: (canvas.width - model.size.x * scale) / 2, z: (canvas.height - model.size.z * scale) / 2 };
  };

  const dots = new OffscreenCanvas(canvas.width, canvas.height);
  const entries = new Map(editor.library.features.map((entry) => [entry.name, entry]));
  const markFeatures = settled(150, async () => {
    const ink = /** @type {OffscreenCanvasRenderingContext2D} */ (dots.getContext("2d"));
    const { scale, x, z } = layout();
    const features = [...model.featuresNear({ x: 0, z: 0, width: model.size.x, height: model.size.z }), ...editor.schema.features];
    ink.reset();
    for (const { holds, colour, side } of DOTS) {
      const isOfIt = model.state.kinds.map((kind) => holds(entries.get(kind.name)));
      ink.fillStyle = colour;
      for (const { kind, drawn } of features) if (isOfIt[kind]) ink.fillRect(x + drawn.x * scale - side / 2, z + drawn.z * scale - side / 2, side, side);
    }
    editor.redrawMarks();
  });
  editor.onState.push(markFeatures);

  const refresh = settled(150, async () => {
    const level = clamp(Math.floor(-Math.log2(layout().scale)), 0, 5);
    const all = { x: 0, z: 0, width: Math.floor(model.size.x / SQUARE), height: Math.floor(model.size.z / SQUARE) };
    const pixels = await paint(editor.name, all, level).catch(() => null); // the session tells of a failure
    if (pixels) picture = await createImageBitmap(pixels);
    editor.redrawMarks();
  });
  editor.onState.push((state) => (state.whole || state.blocks.some((block) => block.picture)) && refresh());

  editor.onFrame.push(() => {
    const { scale, x, z } = layout();
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, x, z);
    if (picture) pen.drawImage(picture, 0, 0, model.size.x, model.size.z);
    if (input("show-features").checked) pen.drawImage(dots, -x / scale, -z / scale, dots.width / scale, dots.height / scale);
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#ffe14d", lineWidth: 1.5 / scale });
    const dot = 5 / scale;
    for (const { at } of editor.schema.starts) pen.fillRect(at.x - dot / 2, model.project(at).z - dot / 2, dot, dot);
    const view = camera.visible;
    pen.strokeRect(view.x, view.z, view.width, view.height);
  });

  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { scale, x, z } = layout();
    const stretch = canvas.width / canvas.clientWidth;
    camera.lookAt({ x: (event.offsetX * stretch - x) / scale, z: (event.offsetY * stretch - z) / scale });
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && follow(event));
}
