// Line numbers, colours and findings, drawn behind a plain text area. Only the lines in sight are drawn.

import { element, find } from "../dom.js";

/**
 * @typedef {object} Mark
 * @property {number} line From 1.
 * @property {string} severity
 * @property {string} message
 */

/** How many lines above the first in sight are read to learn whether a comment is open. */
const LOOK_BACK = 2000;

/**
 * Splits text into coloured spans, leaving out what comes before start.
 * @param {string} text
 * @param {number} start
 * @param {RegExp} tokens Each named group is a class in editor.css.
 * @returns {DocumentFragment}
 */
export function colour(text, start, tokens) {
  const spans = new DocumentFragment();
  let done = start;
  for (const match of text.matchAll(tokens)) {
    const end = match.index + match[0].length;
    if (end <= done) continue;
    const from = Math.max(done, match.index);
    const kind = Object.entries(match.groups ?? {}).find(([, value]) => value !== undefined)?.[0];
    spans.append(text.slice(done, from), element("span", `token-${kind}`, text.slice(from, end)));
    done = end;
  }
  spans.append(text.slice(done));
  return spans;
}

/**
 * Moves marks along with their lines after one edit, and drops those whose line is gone.
 * @param {Mark[]} marks
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Mark[]}
 */
function follow(marks, before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return marks.flatMap((mark) => {
    if (mark.line > before.length - tail) return { ...mark, line: mark.line + after.length - before.length };
    return mark.line <= after.length - tail ? mark : [];
  });
}

export class Surface {
  #area;
  #gutter;
  #backdrop;
  #lineHeight;
  /** @type {string[]} */
  #lines;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {RegExp | undefined} */
  #tokens;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#area = find(root, "textarea", HTMLTextAreaElement);
    this.#gutter = find(root, ".gutter", HTMLElement);
    this.#backdrop = find(root, ".backdrop", HTMLElement);
    this.#lines = this.#area.value.split("\n");
    this.#lineHeight = parseFloat(getComputedStyle(this.#area).lineHeight);
    root.classList.add("drawn");
    this.#area.addEventListener("input", () => this.refresh());
    this.#area.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#area);
  }

  /** Call it after setting the text area's value. */
  refresh() {
    const lines = this.#area.value.split("\n");
    this.#marks = follow(this.#marks, this.#lines, lines);
    this.#lines = lines;
    this.#draw();
  }

  /** @param {RegExp} tokens */
  colourWith(tokens) {
    this.#tokens = tokens;
    this.#draw();
  }

  /**
   * @param {Mark[]} marks The worst first.
   * @param {string} checked The text that their lines refer to.
   */
  mark(marks, checked) {
    this.#marks = follow(marks, checked.split("\n"), this.#lines);
    this.#draw();
  }

  /** @param {number} line From 1. */
  goTo(line) {
    const above = this.#lines.slice(0, Math.max(0, Math.min(line, this.#lines.length) - 1));
    const offset = above.reduce((sum, text) => sum + text.length + 1, 0);
    this.#area.focus();
    this.#area.setSelectionRange(offset, offset);
    this.#area.scrollTop = above.length * this.#lineHeight - this.#area.clientHeight / 3;
    this.#area.scrollLeft = 0;
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    const first = Math.max(0, Math.floor(scrollTop / this.#lineHeight) - 1);
    const last = Math.min(this.#lines.length, first + Math.ceil(clientHeight / this.#lineHeight) + 2);

    const numbers = element("div", "");
    const notes = element("div", "notes");
    for (let i = first; i < last; i++) {
      const marks = this.#marks.filter((mark) => mark.line === i + 1);
      const tone = marks.length > 0 ? `marked ${marks[0].severity}` : "";
      const message = marks.map((mark) => mark.message).join(" ");
      numbers.append(element("div", tone, String(i + 1)));
      notes.append(element("div", tone, element("span", "", message && this.#lines[i]), message));
    }
    const sheet = element("div", "", notes, element("div", "text", this.#text(first, last)));

    const top = first * this.#lineHeight - scrollTop;
    numbers.style.translate = `0 ${top}px`;
    sheet.style.translate = `${-scrollLeft}px ${top}px`;
    this.#gutter.style.width = `${Math.max(3, String(this.#lines.length).length) + 2}ch`;
    this.#gutter.replaceChildren(numbers);
    this.#backdrop.replaceChildren(sheet);
  }

  /**
   * @param {number} first
   * @param {number} last
   * @returns {Node | string}
   */
  #text(first, last) {
    const shown = this.#lines.slice(first, last).join("\n");
    if (!this.#tokens) return shown;
    const read = this.#lines.slice(Math.max(0, first - LOOK_BACK), last).join("\n");
    return colour(read, read.length - shown.length, this.#tokens);
  }
}
