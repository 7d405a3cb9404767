/** @import {Entry} from "./types.js" */
import { element, find } from "../dom.js";
import { capitalized, offer, part } from "./page.js";

const MOST_SHOWN = 300;
const ANY = "*";

/**
 * A grid of pictures to choose from, narrowed by world, category and search.
 * @template {Entry} T
 */
export class Palette {
  /** @type {T[]} */
  chosen = [];
  /** @type {T[]} */
  #entries = [];
  /** @type {Map<T, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {string} id
   * @param {object} options
   * @param {(entry: T) => string} options.picture gives an address
   * @param {(entry: T) => string} options.describe gives the text that is searched, and shown on hovering
   * @param {(entry: T) => string} [options.caption] gives a line to go below the name
   * @param {(response: Response) => string} [options.captionOf] gives it instead from the answer that has the picture
   * @param {Record<string, (entry: T) => boolean>} [options.shelves] are offered before the categories, and span all worlds
   * @param {() => void} options.changed
   * @param {string} options.none is shown if there are no entries at all
   * @param {boolean} [options.several] lets Shift add to the choice
   */
  constructor(id, options) {
    const root = part(id);
    this.options = options;
    this.world = find(root, '[name="world"]', HTMLSelectElement);
    this.category = find(root, '[name="category"]', HTMLSelectElement);
    this.search = find(root, "input", HTMLInputElement);
    this.items = find(root, ".map-items", HTMLElement);
    root.addEventListener("input", () => this.#show());
  }

  /**
   * @param {T[]} entries
   * @param {(world: string) => boolean} [isWanted] picks the world to show first
   */
  fill(entries, isWanted) {
    this.#entries = entries;
    const worlds = [...new Set(entries.map((entry) => entry.world))];
    offer(this.world, [[ANY, `All ${this.world.ariaLabel?.toLowerCase()}s`], ...worlds.map((world) => [world, capitalized(world) || "(none)"])]);
    if (isWanted) this.world.value = worlds.find(isWanted) ?? ANY;
    this.#show();
  }

  /**
   * Chooses an entry, and brings it into view.
   * @param {T | undefined} entry
   */
  reveal(entry) {
    if (!entry) return;
    if (!this.#buttons.has(entry)) {
      this.search.value = "";
      this.world.value = entry.world;
      this.#show();
      this.category.value = entry.category;
      this.#show();
    }
    this.choose([entry]);
    this.#buttons.get(entry)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} name of a shelf */
  showShelf(name) {
    [this.category.value, this.search.value] = [name, ""];
    this.#show();
  }

  /** @param {T[]} entries */
  choose(entries) {
    this.chosen = entries;
    for (const [entry, button] of this.#buttons) button.ariaPressed = String(entries.includes(entry));
    this.options.changed();
  }

  #show() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const shelves = this.options.shelves ?? {};
    const shelf = shelves[this.category.value];
    const inWorld = this.#entries.filter((entry) => this.world.value === ANY || entry.world === this.world.value);
    const categories = [...new Set(inWorld.map((entry) => entry.category))].sort();
    offer(this.category, [[ANY, "All categories"], ...[...Object.keys(shelves), ...categories].map((category) => [category, capitalized(category) || "(none)"])]);
    const inCategory = inWorld.filter((entry) => this.category.value === ANY || entry.category === this.category.value);
    const browsed = shelf ? this.#entries.filter(shelf) : inCategory;
    // A search looks everywhere, since features are often filed under an unexpected world.
    const matching = (words.length > 0 ? this.#entries : browsed)
      .filter((entry) => words.every((word) => this.options.describe(entry).toLowerCase().includes(word)))
      .sort((a, b) => Number(b.world === this.world.value) - Number(a.world === this.world.value));
    this.#buttons = new Map(matching.slice(0, MOST_SHOWN).map((entry) => [entry, this.#button(entry)]));
    this.items.replaceChildren(...this.#buttons.values());
    this.items.scrollTop = 0;
    if (this.#entries.length === 0) this.items.append(element("p", "", this.options.none));
    else if (matching.length === 0) this.items.append(element("p", "", "None matches."));
    else if (matching.length > MOST_SHOWN) this.items.append(element("p", "", `Choose a category or search to see the other ${matching.length - MOST_SHOWN}.`));
  }

  /** @param {T} entry */
  #button(entry) {
    const picture = Object.assign(new Image(), { loading: "lazy", alt: "", draggable: false });
    picture.src = this.options.picture(entry);
    const { caption, captionOf } = this.options;
    const below = element("small", "", caption?.(entry) ?? "");
    const button = element("button", "", picture, element("span", "", entry.name), below);
    const addCaption = async () => captionOf && below.append(captionOf(await fetch(picture.src, { cache: "force-cache" })));
    picture.addEventListener("load", () => addCaption().catch(() => {})); // the name is enough to go on with
    button.title = this.options.describe(entry);
    button.ariaPressed = String(this.chosen.includes(entry));
    picture.addEventListener("error", () => {
      picture.style.visibility = "hidden";
      button.classList.add("error");
    });
    button.addEventListener("click", (event) => {
      const others = this.chosen.filter((other) => other !== entry);
      if (!this.options.several || !(event.shiftKey || event.ctrlKey || event.metaKey)) this.choose([entry]);
      else this.choose(others.length < this.chosen.length ? others : [...others, entry]);
    });
    return button;
  }
}

/**
 * Returns a test for the world that a map's planet suggests.
 * @param {import("./types.js").State} state
 * @returns {(world: string) => boolean}
 */
export function worldOf(state) {
  const planet = state.header.find((field) => field.key.toLowerCase() === "planet")?.value.toLowerCase().replace(/\s/g, "") ?? "";
  const name = { redplanet: "mars", lunar: "moon" }[planet] ?? planet;
  return (world) => world !== "" && name.startsWith(world.slice(0, 5));
}
