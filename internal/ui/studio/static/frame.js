// What every page has: the menus, the search, a refused form, and a fresh look after Back.

import { element } from "./dom.js";

const { address = location.href, stamp } = document.body.dataset;

const openMenu = () => document.querySelector(".top details[open]");
const closeMenu = () => openMenu()?.removeAttribute("open");

addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !openMenu()?.contains(target)) closeMenu();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenu();
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("find")?.focus();
});

// The map editor and the field keep themselves up to date, and would lose their place.
addEventListener("pageshow", async (event) => {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  closeMenu();
  if (!stamp || !(event.persisted || load?.type === "back_forward") || document.querySelector("[data-live]")) return;
  const main = document.querySelector("main");
  main?.classList.add("stale");
  // With no answer it stays dimmed, since nothing says that it is still true.
  const now = await fetch("/stamp", { cache: "reload" }).then((response) => response.text(), () => null);
  if (now === null) return;
  if (now !== stamp && dispatchEvent(new Event("beforeunload", { cancelable: true }))) {
    history.replaceState(null, "", address + location.hash);
    return location.hash ? location.reload() : location.replace(address); // a reload would post a form again
  }
  // It is as it was, or else has unsaved work that must stay.
  main?.classList.remove("stale");
  if (now !== stamp) for (const verdict of document.querySelectorAll(".findings, .notice.good")) verdict.replaceWith(element("p", "notice", "Files have changed since this was checked."));
});

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => [...form.elements].flatMap((field) => (field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement ? field : []));

/**
 * Fills a refused form in again, and moves the reason to the field that it names.
 * @param {HTMLElement} notice
 */
function refill(notice) {
  const sent = new URLSearchParams(notice.dataset.fields);
  history.replaceState(null, "", address);
  const form = [...document.forms].find((candidate) => {
    const action = new URL(candidate.getAttribute("action") ?? "", location.href);
    const fixed = [...action.searchParams, ...fieldsOf(candidate).flatMap(({ type, name, value }) => (type === "hidden" ? [[name, value]] : []))];
    const hasAll = [...sent.keys()].every((name) => action.searchParams.has(name) || candidate.elements.namedItem(name));
    return action.pathname === notice.dataset.action && hasAll && fixed.every(([name, value]) => sent.getAll(name).includes(value));
  });
  if (!form) return;
  const fields = fieldsOf(form).filter((field) => field.type !== "hidden");
  for (const field of fields) {
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) field.checked = sent.getAll(field.name).includes(field.value);
    else if (field.type !== "file") field.value = sent.getAll(field.name).at(-1) ?? "";
  }
  const message = (notice.textContent ?? "").toLowerCase();
  const typed = fields.filter((field) => field instanceof HTMLInputElement && !["checkbox", "radio"].includes(field.type));
  const named = (/** @type {string} */ value) => Math.max(0, ...value.toLowerCase().split(/[,;=<>~*+]/).map((part) => (message.includes(part.trim()) ? part.trim().length : 0)));
  const field = typed.toSorted((a, b) => named(b.value) - named(a.value)).find((candidate) => typed.length === 1 || named(candidate.value) > 0);
  const reason = Object.assign(element("small", "refused", notice.textContent ?? ""), { id: "refused", role: "alert" });
  notice.remove();
  form.append(reason);
  form.closest("details")?.setAttribute("open", "");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", reason.id);
  field?.focus();
  reason.scrollIntoView({ block: "center" });
}

const notice = document.getElementById("refusal");
if (notice) refill(notice);
