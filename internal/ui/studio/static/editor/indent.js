// The Tab key in a text area.

/**
 * Indents or outdents every line that the selection touches.
 * @param {HTMLTextAreaElement} area
 * @param {boolean} outwards
 */
function shiftLines(area, outwards) {
  const { value, selectionStart, selectionEnd } = area;
  const from = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const lastBreak = value.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const to = lastBreak < 0 ? value.length : lastBreak;
  const before = value.slice(from, to);
  const after = outwards ? before.replace(/^(\t| {1,4})/gm, "") : before.replace(/^(?=.)/gm, "\t");
  if (after === before) return;
  area.setSelectionRange(from, to);
  type(after);
  area.setSelectionRange(from, from + after.length);
}

/**
 * Replaces the selection. Only this deprecated call leaves the change in the browser's undo list.
 * @param {string} text
 */
function type(text) {
  document.execCommand("insertText", false, text);
}

/**
 * Makes Tab indent. After Escape it moves on as usual, so that the keyboard is not trapped.
 * @param {HTMLTextAreaElement} area
 */
export function indentOnTab(area) {
  let escaped = false;
  area.addEventListener("keydown", (event) => {
    if (event.key === "Shift") return;
    const leaving = escaped;
    escaped = event.key === "Escape";
    if (event.key !== "Tab" || leaving || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const selected = area.value.slice(area.selectionStart, area.selectionEnd);
    if (event.shiftKey || selected.includes("\n")) {
      shiftLines(area, event.shiftKey);
    } else {
      type("\t");
    }
  });
}
