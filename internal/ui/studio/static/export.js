// Keeps the forecast in step with the name that is being typed, so that it never speaks of another one.

import { find } from "./dom.js";

/** @param {HTMLFormElement} form */
function followName(form) {
  const download = find(form, "[name=seen]", HTMLButtonElement);
  const name = find(form, "[name=name]", HTMLInputElement);
  const extension = find(form, "[name=extension]", HTMLSelectElement);
  let latest = new AbortController();
  let timer = 0;

  /** @param {AbortSignal} signal */
  const refresh = async (signal) => {
    const address = `/export?${new URLSearchParams({ name: name.value, extension: extension.value })}`;
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    signal.throwIfAborted();
    find(document, "#forecast", HTMLElement).replaceWith(document.importNode(find(page, "#forecast", HTMLElement), true));
    const button = find(page, "[name=seen]", HTMLButtonElement);
    download.value = button.value;
    download.textContent = button.textContent;
    history.replaceState(null, "", address);
  };

  form.addEventListener("input", () => {
    latest.abort();
    clearTimeout(timer);
    latest = new AbortController();
    download.textContent = "Download";
    find(document, "#forecast", HTMLElement).classList.add("stale");
    // After a failure the forecast stays greyed out, and the form's own button shows what is wrong.
    if (name.value.trim()) timer = setTimeout(() => refresh(latest.signal).catch(() => {}), 300);
  });
}

const form = document.querySelector("#export");
if (form instanceof HTMLFormElement) followName(form);
