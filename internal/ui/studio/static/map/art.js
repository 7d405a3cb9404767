/** @import {Area} from "./types.js" */
import { call, pair } from "./api.js";

/**
 * A feature's picture, and where it lies from the feature's anchor.
 * @typedef {{bitmap: ImageBitmap, area: Area}} Picture
 */

/** The pictures of features, each fetched when it is first wanted. */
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
    if (!this.#pictures.has(name)) {
      this.#pictures.set(name, undefined);
      void this.#load(name);
    }
    return this.#pictures.get(name);
  }

  /** @param {string} name */
  async #load(name) {
    this.loading++;
    try {
      const response = await call("/feature", { feature: name });
      const bitmap = await createImageBitmap(await response.blob(), { premultiplyAlpha: "premultiply" });
      this.#pictures.set(name, { bitmap, area: { ...pair(response, "Hapi-Corner"), width: bitmap.width, height: bitmap.height } });
    } catch {
      this.#pictures.set(name, null); // it gets a marker, and the findings say why
    }
    this.loading--;
    this.redraw();
  }
}
