// The editor's controls, by their ids.
import { find } from "../dom.js";

/** @param {string} id */
export const part = (id) => find(document, `#${id}`, HTMLElement);

/** @param {string} id */
export const input = (id) => find(document, `#${id}`, HTMLInputElement);

/** @param {string} id */
export const select = (id) => find(document, `#${id}`, HTMLSelectElement);

/** @param {string} id */
export const button = (id) => find(document, `#${id}`, HTMLButtonElement);

/** @param {string} name of a group of radio buttons */
export const chosen = (name) => find(document, `[name="${name}"]:checked`, HTMLInputElement).value;

/**
 * @param {string} name of a group of radio buttons
 * @param {string} value
 */
export const choose = (name, value) => find(document, `[name="${name}"][value="${value}"]`, HTMLInputElement).click();

/**
 * @param {HTMLFormElement} form
 * @param {(data: FormData) => void} submit
 */
export function onSubmit(form, submit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(new FormData(form));
  });
}

/** @param {string} id */
export const form = (id) => find(document, `#${id}`, HTMLFormElement);

/**
 * Gives a list its choices, and keeps the present one if it is among them.
 * @param {HTMLSelectElement} list
 * @param {string[][]} choices each a value and its label
 */
export function offer(list, choices) {
  if (String(choices) === String([...list.options].map((option) => [option.value, option.textContent]))) return;
  const kept = list.selectedOptions[0]?.value;
  list.replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === kept)));
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

let hiding = 0;

/**
 * Shows a message over the map for a while.
 * @param {string} text
 * @param {"good" | "warning" | "error"} [tone]
 */
export function say(text, tone = "warning") {
  const message = part("message");
  Object.assign(message, { textContent: text, className: `notice ${tone}`, hidden: false });
  clearTimeout(hiding);
  hiding = setTimeout(() => (message.hidden = true), 2500 + 60 * text.length);
}

/** @param {unknown} error */
export function complain(error) {
  say(`${error instanceof Error ? error.message : error}.`, "error");
}
