// Has the browser ask before it leaves figures that were typed and not saved.

import { find } from "./dom.js";

const form = find(document, "form.figures", HTMLFormElement);

/** @param {BeforeUnloadEvent} event */
function guard(event) {
  const fields = new FormData(form);
  const isEdited = [...fields].some(([name, value]) => fields.has(`was:${name}`) && fields.get(`was:${name}`) !== value);
  if (isEdited) event.preventDefault();
}

addEventListener("beforeunload", guard);
form.addEventListener("submit", () => removeEventListener("beforeunload", guard));
addEventListener("pageshow", () => addEventListener("beforeunload", guard));
