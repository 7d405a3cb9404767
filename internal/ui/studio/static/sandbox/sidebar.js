// The controls beside the field: what to place, the selection's orders and menu, and the sides' accounts.

import { button, element, find, rebuild } from "../dom.js";
import { setRows, setText, showWeapons } from "./panels.js";
import { isPressed, press } from "./session.js";

/** @import { Command, FieldState, UnitDetail } from "./types.js" */

/**
 * What the next click on the field does.
 * @typedef {{verb: string, type?: string}} Tool
 */

/** @typedef {{choose: (tool: Tool | undefined) => void, order: (command: Command) => void}} Actions */

/** @param {number} n */
const figure = (n) => Math.round(n).toLocaleString("en");

export class Sidebar {
  /**
   * @param {HTMLElement} root
   * @param {Actions} actions
   */
  constructor(root, actions) {
    this.root = root;
    this.actions = actions;
    this.unit = find(root, "[name=unit]", HTMLInputElement);
    this.count = find(root, "[name=count]", HTMLInputElement);
    this.side = find(root, "[name=side]", HTMLSelectElement);
    this.unlimited = find(root, "[name=unlimited]", HTMLInputElement);
    this.tools = [...root.querySelectorAll("[data-tool]")];

    for (const tool of this.tools) {
      tool.addEventListener("click", () => actions.choose(isPressed(tool) ? undefined : { verb: tool.getAttribute("data-tool") ?? "" }));
    }
    for (const order of root.querySelectorAll("[data-order]")) {
      order.addEventListener("click", () => actions.order({ do: order.getAttribute("data-order") ?? "", on: !isPressed(order) }));
    }
    this.unlimited.addEventListener("change", () => actions.order({ do: "unlimited", on: this.unlimited.checked }));
    this.unit.addEventListener("input", () => actions.choose({ verb: "place" }));
    this.unit.value = new URLSearchParams(location.search).get("unit") ?? "";
    if (this.unit.value) actions.choose({ verb: "place" });
  }

  placing() {
    return { do: "place", type: this.unit.value.trim(), side: Number(this.side.value), value: Math.floor(this.count.valueAsNumber) || 1 };
  }

  /**
   * @param {FieldState} state
   * @param {number} count of selected units
   * @param {Tool | undefined} tool
   */
  show(state, count, tool) {
    const { root } = this;
    const unit = state.selected;
    for (const each of this.tools) press(each, each.getAttribute("data-tool") === tool?.verb);
    this.unlimited.checked = state.unlimited;
    find(root, "fieldset", HTMLFieldSetElement).disabled = !unit;
    const summary = unit && `${unit.title || unit.name}: health ${figure(unit.health)} of ${figure(unit.max_health)}, kills ${unit.kills}; ${unit.doing}.`;
    setText(find(root, "[data-show=selected]", HTMLElement), (count > 1 ? `${count} units. ` : "") + (summary ?? "Nothing is selected."));
    find(root, "[data-tool=rally]", HTMLElement).hidden = !(unit?.factory && unit.products.length > 0);
    const onOff = find(root, "[data-order=switch]", HTMLButtonElement);
    onOff.disabled = !unit?.on_off;
    press(onOff, Boolean(unit?.on_off && unit.on));
    showWeapons(find(root, ".weapons", HTMLElement), unit?.weapons ?? []);
    this.#showMenu(unit, tool);

    const rows = state.sides.map((side) => {
      /** @param {number} i */
      const account = (i) => {
        const stock = state.unlimited ? "" : `${figure(side.stock[i])} of ${figure(side.storage[i])}\n`;
        return `${stock}+${side.income[i]?.toFixed(1)} −${side.demand[i]?.toFixed(1)}`;
      };
      return [this.side.options.item(side.side)?.text.replace("Side: ", "") ?? "", side.units, account(0), account(1)];
    });
    setRows(find(root, "[data-list=sides]", HTMLTableSectionElement), rows);
  }

  /**
   * @param {UnitDetail | undefined} unit
   * @param {Tool | undefined} tool
   */
  #showMenu(unit, tool) {
    const menu = find(this.root, ".build-menu", HTMLElement);
    const products = unit?.products ?? [];
    rebuild(menu, `${unit?.factory} ${products.map((p) => p.name)}`, () =>
      products.map(({ name }) => {
        const made = button("", () => (unit?.factory ? this.actions.order({ do: "build", type: name }) : this.actions.choose({ verb: "build", type: name })));
        const picture = new Image();
        picture.alt = "";
        picture.loading = "lazy";
        picture.src = `/portrait/units?${new URLSearchParams({ name })}`;
        made.title = `${name}. A right-click, or Delete, cancels one.`;
        made.append(picture, element("span", ""), element("small", ""));
        made.addEventListener("keydown", (event) => event.key === "Delete" && this.actions.order({ do: "cancel", type: name }));
        made.addEventListener("contextmenu", (event) => {
          event.preventDefault();
          this.actions.order({ do: "cancel", type: name });
        });
        return made;
      }),
    );
    products.forEach((product, i) => {
      const each = find(menu, `button:nth-child(${i + 1})`, HTMLElement);
      setText(find(each, "span", HTMLElement), (product.title || product.name) + (product.queued ? ` × ${product.queued}` : ""));
      setText(find(each, "small", HTMLElement), `M ${figure(product.cost[0])} · E ${figure(product.cost[1])}`);
      press(each, tool?.type === product.name);
    });
  }
}
