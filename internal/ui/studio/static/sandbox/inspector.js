// The stage's view of the running script.

import { button, element, find } from "../dom.js";
import { setRows } from "./panels.js";
import { press } from "./session.js";

/** @import { Line, Named, SourceFile, StageState, Vector } from "./types.js" */

/** @param {Vector} vector */
function figures(vector) {
  return vector.map((n) => Number(n.toFixed(1))).join(", ");
}

/** @param {Named} named */
const shown = ({ value, degrees }) => (degrees === undefined ? value : `${Number(degrees.toFixed(1))}° (${value})`);

/** @param {SourceFile | undefined} file */
const linesOf = (file) => file?.text.split(/\r?\n/) ?? [];

/**
 * Returns the line with code that a breakpoint on any line stands for: the next, or after a closing brace the last.
 * @param {SourceFile | undefined} file
 * @param {number} line
 */
function stopFor(file, line) {
  const [next, last] = [file?.stops.find((stop) => stop >= line), file?.stops.findLast((stop) => stop <= line)];
  return linesOf(file)[line - 1]?.trim().startsWith("}") ? (last ?? next) : (next ?? last);
}

/**
 * Finds a breakpoint's line again after an edit, by its text and that around it. A script that was decompiled then has a source.
 * @param {Line} breakpoint
 * @param {SourceFile[]} before
 * @param {SourceFile[]} after
 * @returns {Line[]}
 */
function follow({ file, line }, before, after) {
  const now = after.find(({ name }) => name === file) ?? after[0];
  const [old, lines] = [before.find(({ name }) => name === file), now].map((source) => linesOf(source).map((text) => text.trim()));
  const weights = { "-3": 1, "-2": 1, "-1": 1, 0: 3, 1: 1, 2: 1, 3: 1 };
  const likeness = (/** @type {number} */ stop) =>
    Object.entries(weights).reduce((sum, [by, weight]) => sum + (old[line - 1 + Number(by)] === lines[stop - 1 + Number(by)] ? weight : 0), -Math.abs(stop - line) / 1e6);
  const [best] = now.stops.toSorted((a, b) => likeness(b) - likeness(a));
  return best ? [{ file: now.name, line: best }] : [];
}

export class Inspector {
  /** @type {Line[]} */
  breakpoints = [];
  /** @type {SourceFile[]} */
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
      const { source } = state;
      this.breakpoints = this.breakpoints.flatMap((breakpoint) => follow(breakpoint, this.#files, source));
      this.#files = source;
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
      return [`${slot} ${t.function}`, slot === state.held ? "stopped" : t.state, where(t.line), t.mask, (t.locals ?? []).map((local) => `${local.name} = ${shown(local)}`).join("\n")];
    }));
    this.#fill("pieces", script.pieces.map((p) => {
      const name = " ".repeat(p.depth) + p.name + (p.hidden ? " (hidden)" : "");
      return p.scripted ? [name, figures(p.move), figures(p.turn)] : [name, "not in the script", ""];
    }));
    this.#fill("statics", script.statics.map((named) => [named.name, shown(named)]));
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
    const source = this.#files.find(({ name }) => name === file);
    const rows = document.createDocumentFragment();
    const isAt = (/** @type {number} */ line) => (/** @type {Line} */ other) => other.file === file && other.line === line;
    linesOf(source).forEach((code, i) => {
      const number = button(String(i + 1), () => {
        const line = stopFor(source, i + 1);
        if (!line) return;
        const on = !this.breakpoints.some(isAt(line));
        this.breakpoints = on ? [...this.breakpoints, { file, line }] : this.breakpoints.filter((other) => !isAt(line)(other));
        press(find(this.listing, `div:nth-child(${line}) button`, HTMLElement), on);
        this.changed();
      });
      number.setAttribute("aria-pressed", String(this.breakpoints.some(isAt(i + 1))));
      rows.append(element("div", "", number, code));
    });
    this.listing.replaceChildren(rows);
    find(this.root, "[data-show=edit]", HTMLAnchorElement).href = `/edit?${new URLSearchParams({ path: file })}`;
    this.changed();
  }
}
