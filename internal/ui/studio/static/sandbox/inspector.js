// The stage's view of the running script.

import { button, element, find } from "../dom.js";
import { setRows } from "./panels.js";
import { press } from "./session.js";

/** @import { Line, StageState, Vector } from "./types.js" */

/** @param {Vector} vector */
function figures(vector) {
  return vector.map((n) => Number(n.toFixed(1))).join(", ");
}

export class Inspector {
  /** @type {Line[]} */
  breakpoints = [];
  /** @type {{name: string, text: string}[]} */
  #files = [];
  /** @type {Element[]} */
  #marked = [];
  #revealed = "";

  /**
   * @param {HTMLDetailsElement} root
   * @param {() => void} changed is called when the next frame should come at once
   */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    this.choice = find(root, "[name=file]", HTMLSelectElement);
    this.listing = find(root, ".listing", HTMLElement);
    this.choice.addEventListener("change", () => this.#showFile());
    root.addEventListener("toggle", changed);
  }

  /** @param {StageState} state */
  show(state) {
    if (state.source) {
      const chosen = this.choice.value;
      this.#files = state.source;
      this.choice.replaceChildren(...state.source.map(({ name }) => new Option(name, name, false, name === chosen)));
      this.#showFile();
    }
    const { script } = state;
    if (!script) return;
    const held = script.threads[state.held]?.line;
    this.#reveal(state.fault?.line ?? held);
    for (const line of this.#marked.splice(0)) line.className = "";
    for (const thread of script.threads) this.#mark(thread.line, "thread");
    this.#mark(held, "held");
    this.#mark(state.fault?.line, "fault");

    /** @param {Line} line */
    const where = ({ file, line }) => (this.#files.length > 1 ? `${file.split("/").at(-1)}:${line}` : line);
    this.#fill("threads", script.threads.map((t, slot) => {
      if (!t.function) return [slot, "free", "", "", ""];
      return [`${slot} ${t.function}`, slot === state.held ? "stopped" : t.state, where(t.line), t.mask, (t.locals ?? []).join(", ")];
    }));
    this.#fill("pieces", script.pieces.map((p) => {
      const name = " ".repeat(p.depth) + p.name + (p.hidden ? " (hidden)" : "");
      return p.scripted ? [name, figures(p.move), figures(p.turn)] : [name, "not in the script", ""];
    }));
    this.#fill("statics", script.statics.map(({ name, value }) => [name, value]));
    this.#fill("ports", script.ports.map(({ name, value }) => [name, value]));
  }

  /**
   * @param {string} name
   * @param {(string | number)[][]} rows
   */
  #fill(name, rows) {
    setRows(find(this.root, `[data-list=${name}]`, HTMLTableSectionElement), rows);
  }

  /**
   * @param {Line | undefined} line
   * @param {string} className
   */
  #mark(line, className) {
    const row = line?.file === this.choice.value && this.listing.children.item(line.line - 1);
    if (!row) return;
    row.className = className;
    this.#marked.push(row);
  }

  /**
   * Scrolls to a line once, so that the user can then look elsewhere.
   * @param {Line | undefined} line
   */
  #reveal(line) {
    const key = JSON.stringify(line ?? null);
    if (key === this.#revealed) return;
    this.#revealed = key;
    if (!line) return;
    this.root.open = true;
    if (this.choice.value !== line.file) {
      this.choice.value = line.file;
      this.#showFile();
    }
    const row = this.listing.children.item(line.line - 1);
    if (row instanceof HTMLElement) this.listing.scrollTop = row.offsetTop - this.listing.clientHeight / 3;
  }

  #showFile() {
    const file = this.choice.value;
    const text = this.#files.find(({ name }) => name === file)?.text ?? "";
    const rows = document.createDocumentFragment();
    text.split(/\r?\n/).forEach((code, i) => {
      /** @param {Line} other */
      const isHere = (other) => other.file === file && other.line === i + 1;
      const number = button(String(i + 1), () => {
        const on = !this.breakpoints.some(isHere);
        this.breakpoints = on ? [...this.breakpoints, { file, line: i + 1 }] : this.breakpoints.filter((other) => !isHere(other));
        press(number, on);
        this.changed();
      });
      number.setAttribute("aria-pressed", String(this.breakpoints.some(isHere)));
      rows.append(element("div", "", number, code));
    });
    this.listing.replaceChildren(rows);
    find(this.root, "[data-show=edit]", HTMLAnchorElement).href = `/edit?${new URLSearchParams({ path: file })}`;
    this.changed();
  }
}
