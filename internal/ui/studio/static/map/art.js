/** @import {Area} from "./types.js" */
import { call, pair } from "./api.js";

/**
 * A feature's or a unit's picture, and where it lies from its anchor.
 * @typedef {{bitmap: ImageBitmap, area: Area}} Picture
 */

/** The pictures of features and units, each fetched when it is first wanted. */
export class Art {
  /** @type {Map<string, Picture | null | undefined>} */
  #pictures = new Map();
  loading = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * @param {string} name
   * @returns {Picture | null | undefined} null if it has none, and undefined until that is known
   */
  get(name) {
    return this.#find("/feature", { feature: name });
  }

  /**
   * Is `get` for a unit.
   * @param {string} name
   * @param {number} angle
   */
  unit(name, angle) {
    return this.#find("/unit", { unit: name, angle });
  }

  /**
   * @param {string} route
   * @param {import("./api.js").Query} query
   */
  #find(route, query) {
    const key = route + Object.values(query);
    if (!this.#pictures.has(key)) {
      this.#pictures.set(key, undefined);
      void this.#load(key, call(route, query));
    }
    return this.#pictures.get(key);
  }

  /**
   * @param {string} key
   * @param {Promise<Response>} answer
   */
  async #load(key, answer) {
    this.loading++;
    try {
      const response = await answer;
      const bitmap = await createImageBitmap(await response.blob(), { premultiplyAlpha: "premultiply" });
      this.#pictures.set(key, { bitmap, area: { ...pair(response, "Hapi-Corner"), width: bitmap.width, height: bitmap.height } });
    } catch {
      this.#pictures.set(key, null); // it gets a marker, and the findings say why
    }
    this.loading--;
    this.redraw();
  }
}
