// What the server works out after each change: findings, an overlay and the fairness table.
/** @import {Checked, Finding, Overlay, Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { button, element } from "../dom.js";
import { ask, bytes, settled } from "./api.js";
import { keyOf } from "./geometry.js";
import { capitalized, choose, chosen, input, offer, part, select } from "./page.js";
import { CELL } from "./types.js";

const PAUSE = 250;

/**
 * Returns a function that brings a part of the page up to date. The part is dimmed meanwhile, and shows a failure in place of old results.
 * @param {HTMLElement} root
 * @param {string} tag of the element for a failure
 * @param {() => Promise<HTMLElement[]>} work
 */
function refresher(root, tag, work) {
  let asked = 0;
  const run = settled(PAUSE, async () => {
    const answering = asked;
    root.replaceChildren(...(await work().catch((error) => [element(tag, "notice error", `Not worked out. ${error.message}.`)])));
    root.classList.toggle("stale", answering !== asked);
  });
  return () => {
    asked++;
    root.classList.add("stale");
    run();
  };
}

export class Survey {
  /** @type {(Overlay & {verdicts: Uint8Array}) | null} */
  #overlay = null;

  /**
   * @param {Editor} editor
   * @param {(finding: Finding) => void} takeUp takes up the tool for a finding, and selects what it is about
   */
  constructor(editor, takeUp) {
    this.editor = editor;
    this.takeUp = takeUp;
    const units = (/** @type {boolean} */ building) =>
      editor.library.units.filter((unit) => unit.building === building).map((unit) => [unit.name, `${unit.name} ${unit.title}`]);
    offer(select("walker"), [["", "The commander"], ...units(false)]);
    offer(select("building"), units(true));

    const findings = refresher(part("map-findings"), "li", () => this.#findings());
    const overlay = refresher(part("legend"), "li", () => this.#legend());
    const fairness = refresher(part("fairness"), "p", () => this.#fairness());
    let seen = "";
    editor.onState.push((state) => {
      offer(select("from-start"), [["0", "Any start"], ...editor.schema.starts.map(({ number }) => [String(number), `Start ${number}`])]);
      const now = `${state.revision} ${editor.schemaNumber}`;
      if (now !== seen) for (const refresh of [findings, overlay, fairness]) refresh();
      seen = now;
    });
    // The install may have changed while another window had the focus.
    addEventListener("focus", findings);
    for (const radio of document.querySelectorAll('[name="overlay"]')) radio.addEventListener("change", overlay);
    for (const [id, kind] of [["walker", "walker"], ["from-start", "walker"], ["building", "building"]]) {
      select(id).addEventListener("change", () => {
        choose("overlay", kind);
        overlay();
      });
    }
    for (const id of ["walker", "near", "show-fairness"]) part(id).addEventListener("change", fairness);
    this.showFairness = () => {
      part("fairness").hidden = editor.tab !== "survey" && !input("show-fairness").checked;
      fairness();
    };
    input("show-fairness").addEventListener("change", this.showFairness);
  }

  get #query() {
    return { name: this.editor.name, schema: this.editor.schemaNumber };
  }

  async #findings() {
    /** @type {Checked} */
    const { findings, mends, lost, foreign, partial } = await ask("/check", this.#query);
    this.editor.lost = new Set(lost.map(keyOf));
    this.editor.redrawMarks();
    const most = 8;
    part("foreign").textContent =
      foreign.length === 0 ? "All its features are in the base game." : `The base game lacks ${foreign.slice(0, most).join(", ")}${foreign.length > most ? " and more" : ""}.`;
    const rows = findings.map((finding, i) => {
      const row = this.#finding(finding);
      const mend = mends[finding.mend];
      if (mend && findings.findIndex((other) => other.mend === finding.mend) === i) {
        row.append(element("p", "", button(mend.label, () => this.editor.session.send(...mend.commands))));
      }
      return row;
    });
    if (partial) {
      part("foreign").textContent = "Which of its features the base game has is unknown.";
      rows.push(element("li", "", "The base game is absent, so what the map takes from it is not checked."));
    }
    if (this.editor.model.state.kingdoms) rows.push(element("li", "", "Only references are checked: Kingdoms' rules on ground and start positions are not known."));
    return rows.length > 0 ? rows : [element("li", "good", "None")];
  }

  /** @param {Finding} finding */
  #finding(finding) {
    const { severity, message, fix, spot } = finding;
    const text = element(spot ? "button" : "span", "", capitalized(message));
    const { camera, model } = this.editor;
    text.addEventListener("click", () => {
      if (!spot) return;
      camera.lookAt(model.project(spot), Math.max(1, camera.zoom));
      this.takeUp(finding);
    });
    return element("li", severity, text, element("small", "", capitalized(fix)));
  }

  async #legend() {
    const { editor } = this;
    const kind = chosen("overlay");
    if (!kind && !this.#overlay) return [];
    this.#overlay = null;
    try {
      if (!kind) return [];
      if (kind === "building" && !select(kind).value) throw new Error("The install has no buildings");
      /** @type {Overlay} */
      const overlay = await ask("/overlay", { ...this.#query, unit: select(kind).value, start: select("from-start").value });
      this.#overlay = { ...overlay, verdicts: bytes(overlay.cells) };
      const rows = overlay.legend
        .filter((shade) => shade.cells > 0)
        .map((shade) => {
          const swatch = element("i", "");
          swatch.style.background = shade.color.slice(0, "#rrggbb".length);
          return element("li", "", swatch, `${capitalized(shade.meaning)}: ${((100 * shade.cells) / (overlay.width * overlay.height)).toFixed(1)}%`);
        });
      return [element("li", "", element("b", "", overlay.unit)), ...rows, ...overlay.notes.map((note) => element("li", "muted", `${capitalized(note)}.`))];
    } finally {
      editor.scene.relief.setOverlay(this.#overlay);
      editor.redraw();
    }
  }

  /**
   * Says what the overlay has at a point of the ground.
   * @param {Point} ground
   */
  verdict(ground) {
    if (!this.#overlay) return "";
    const { legend, verdicts, width } = this.#overlay;
    return legend[verdicts[Math.floor(ground.z / CELL) * width + Math.floor(ground.x / CELL)]]?.meaning ?? "";
  }

  async #fairness() {
    if (part("fairness").hidden) return [];
    /** @type {{table: string[][], notes: string[]}} */
    const { table, notes } = await ask("/fairness", { ...this.#query, unit: select("walker").value, radius: Math.round(input("near").valueAsNumber || 0) });
    const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) => element("tr", "", ...cells.map((cell) => element(tag, "number", cell)));
    const [heading, ...rows] = table;
    part("fairness-notes").replaceChildren(...notes.map((note) => element("small", "", capitalized(note))));
    return [element("table", "", element("thead", "", row("th", heading)), element("tbody", "", ...rows.map((cells) => row("td", cells))))];
  }
}
