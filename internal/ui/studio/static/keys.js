// The keys of the views that pan and zoom.

/** @typedef {Record<string, (event: KeyboardEvent) => void>} Keys */

/**
 * @param {(across: number, down: number, event: KeyboardEvent) => void} pan
 * @param {(inwards: 1 | -1) => void} zoom
 * @returns {Keys}
 */
export const viewKeys = (pan, zoom, step = 80) => ({
  ArrowLeft: (event) => pan(-step, 0, event),
  ArrowRight: (event) => pan(step, 0, event),
  ArrowUp: (event) => pan(0, -step, event),
  ArrowDown: (event) => pan(0, step, event),
  "+": () => zoom(1),
  "=": () => zoom(1),
  "-": () => zoom(-1),
});

/**
 * Leaves a key that is pressed with Ctrl, Alt or Meta to the browser.
 * @param {HTMLElement} target
 * @param {Keys} keys
 */
export function onKeys(target, keys) {
  target.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(event);
  });
}
