// The pointer and the keys.
/** @import {Point, Tool} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { viewKeys } from "../keys.js";
import { part } from "./page.js";

/** @param {EventTarget | null} target */
function isField(target) {
  return target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !["checkbox", "radio", "range"].includes(target.type));
}

/**
 * @param {Editor} editor
 * @param {Record<string, () => void>} shortcuts by key, as in "g" or "ctrl+s"
 */
export function listen(editor, shortcuts) {
  const view = part("view");
  const { camera } = editor;
  let spaceHeld = false;
  /** @type {Point | null} where a pan last was */
  let panning = null;
  /** @type {Tool | null} the one that has the button, even if another has been chosen since */
  let working = null;
  /** @type {MouseEvent | null} */
  let latest = null;

  /** @param {MouseEvent} event */
  const screenOf = (event) => {
    const box = view.getBoundingClientRect();
    return { x: event.clientX - box.left, z: event.clientY - box.top };
  };
  /** @param {MouseEvent} event */
  const point = (event) => {
    latest = event;
    const picture = camera.toPicture(screenOf(event));
    editor.pointer = { picture, ground: editor.model.groundAt(picture), shift: event.shiftKey, alt: event.altKey };
    return editor.pointer;
  };
  // The map can move under a pointer that is still.
  camera.moved = () => {
    if (latest && editor.pointer) point(latest);
    editor.redraw();
  };

  view.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    view.focus();
    view.setPointerCapture(event.pointerId);
    if (event.button !== 0 || spaceHeld || !editor.tool.down) {
      panning = screenOf(event);
      view.classList.add("panning");
      event.preventDefault();
    } else {
      working = editor.tool;
      working.down?.(point(event));
    }
    editor.redrawMarks();
  });
  view.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const pointer = point(event);
    if (panning) {
      const now = screenOf(event);
      camera.pan(panning.x - now.x, panning.z - now.z);
      panning = now;
    } else if (working) working.drag?.(pointer);
    else editor.tool.hover?.(pointer);
    editor.redrawMarks();
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    working?.up?.(point(event));
    [working, panning] = [null, null];
    view.classList.remove("panning");
    editor.redrawMarks();
  };
  view.addEventListener("pointerup", release);
  view.addEventListener("lostpointercapture", release);
  view.addEventListener("pointerleave", () => {
    editor.pointer = null;
    editor.redrawMarks();
  });
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 33 * event.deltaY;
      camera.zoomBy(2 ** (-pixels / 300), screenOf(event));
    },
    { passive: false },
  );

  /** @type {import("../keys.js").Keys} */
  const keys = {
    ...shortcuts,
    " ": () => (spaceHeld = true),
    ...viewKeys((across, down) => camera.pan(across, down), (inwards) => camera.zoomBy(Math.SQRT2 ** inwards)),
    Home: () => camera.showAll(),
  };
  addEventListener("keydown", (event) => {
    const letter = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // AltGr, which some keyboards need for brackets, counts as Ctrl and Alt.
    const key = (event.ctrlKey && !event.altKey) || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}${letter}` : letter;
    // A list has no undo or clipboard of its own.
    if (isField(event.target) && key !== "ctrl+s" && !(event.target instanceof HTMLSelectElement && key.startsWith("ctrl+"))) return;
    const movesControls = key === " " || key === "Home" || key.startsWith("Arrow");
    if (movesControls && (event.altKey || (event.target !== view && !editor.pointer))) return;
    if (isField(event.target)) view.focus(); // so that what was typed is sent first
    if (!editor.tool.press?.(key)) {
      if (!Object.hasOwn(keys, key)) return;
      keys[key](event);
    }
    event.preventDefault();
    editor.redrawMarks();
  });
  // Leaving the field sends what was typed. This must come before the session looks for changes that are on their way.
  addEventListener("beforeunload", () => isField(document.activeElement) && view.focus(), { capture: true });
  addEventListener("keyup", (event) => event.key === " " && (spaceHeld = false));
  addEventListener("blur", () => (spaceHeld = false));
}
