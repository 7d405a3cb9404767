// Applies a filter as soon as it is chosen.

for (const form of document.querySelectorAll("form.filters")) {
  form.addEventListener("change", (event) => {
    const isTyped = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (form instanceof HTMLFormElement && !isTyped) form.requestSubmit();
  });
}

// A page that Back brings from the browser's cache would show the later choice above the earlier list.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const form of document.forms) {
    if (form.matches(".filters")) form.reset();
  }
});
