// Sends files that are dropped anywhere on the page through the form that replaces its art.

import { find } from "./dom.js";

const form = find(document, "#replace", HTMLFormElement);
const input = find(form, "[type=file]", HTMLInputElement);

/** @param {DragEvent} event */
const hasFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

// A browser offers one of the page's own pictures as a file too, when it is dragged a little.
let isOwnDrag = false;
document.addEventListener("dragstart", () => (isOwnDrag = true));
document.addEventListener("dragend", () => (isOwnDrag = false));

document.addEventListener("dragover", (event) => {
  if (isOwnDrag || !hasFiles(event)) return;
  event.preventDefault();
  form.classList.add("notice");
});

document.addEventListener("dragleave", () => form.classList.remove("notice"));

document.addEventListener("drop", (event) => {
  if (isOwnDrag || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  form.classList.remove("notice");
  input.files = event.dataTransfer.files;
  form.requestSubmit();
});
