// Keeps the ticks for comparing while the list is searched, sorted and paged.

import { find } from "./dom.js";

const form = find(document, "#compare", HTMLFormElement);
const key = `ticks ${form.action}`;
const boxes = [...document.querySelectorAll("input")].filter((box) => box.type === "checkbox" && box.form === form);

/** @returns {string[]} */
const ticked = () => JSON.parse(sessionStorage.getItem(key) ?? "[]");

/** @param {string[]} names */
function show(names) {
  sessionStorage.setItem(key, JSON.stringify(names));
  for (const box of boxes) box.checked = names.includes(box.value);
  find(form, "output", HTMLOutputElement).value = names.length > 0 ? ` (${names.length})` : "";
  Object.assign(find(form, "[type=reset]", HTMLElement), { hidden: names.length === 0, title: names.join(", ") });
}

for (const box of boxes) box.addEventListener("change", () => show([...ticked().filter((name) => name !== box.value), ...(box.checked ? [box.value] : [])]));
form.addEventListener("reset", () => show([]));
form.addEventListener("formdata", ({ formData }) => {
  formData.delete("name");
  for (const name of ticked()) formData.append("name", name);
});
addEventListener("pageshow", () => show(ticked()));
