// Unsaved text, kept in the browser so that it outlives the page and the studio.

/**
 * The three parts travel together: text that is paired with a newer version would overwrite what it never saw.
 * @typedef {object} Draft
 * @property {string} text What the user has typed.
 * @property {string} base The file's text when the typing began.
 * @property {string} version The server's name for the bytes that base came from.
 */

/** @typedef {Draft & {key: string, path: string, time: number}} KeptDraft */

const PREFIX = "hapi-draft-1";

/**
 * @param {string} workspace
 * @returns {string}
 */
function prefixOf(workspace) {
  return JSON.stringify([PREFIX, workspace]);
}

/**
 * @param {string} workspace
 * @returns {KeptDraft[]} Its drafts from every tab, the newest first.
 */
export function allDrafts(workspace) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefixOf(workspace)))
      .map((key) => ({ ...JSON.parse(localStorage.getItem(key) ?? ""), key }))
      .sort((a, b) => b.time - a.time);
  } catch {
    return []; // the browser allows no storage
  }
}

/**
 * The drafts of one file: this page's own, and those of other tabs, open or closed.
 * Each page writes under a key of its own. A name for the tab would not do, since duplicating a tab copies it.
 */
export class Drafts {
  #workspace;
  #path;
  /** Under this name the tab remembers which draft it wrote last. */
  #latest;
  ownKey;

  /**
   * @param {string} workspace
   * @param {string} path
   */
  constructor(workspace, path) {
    this.#workspace = workspace;
    this.#path = path;
    this.#latest = prefixOf(workspace) + path.toLowerCase();
    this.ownKey = prefixOf(workspace) + crypto.randomUUID();
  }

  /** @returns {KeptDraft | undefined} The draft that this tab had before a reload, Back or Forward, or that it was duplicated with. */
  inherited() {
    return this.list().find((draft) => draft.key === sessionStorage.getItem(this.#latest));
  }

  /** @returns {KeptDraft[]} The newest first. */
  list() {
    return allDrafts(this.#workspace).filter((draft) => draft.path.toLowerCase() === this.#path.toLowerCase());
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} Whether the browser had room for it.
   */
  keep({ text, base, version }) {
    try {
      localStorage.setItem(this.ownKey, JSON.stringify({ text, base, version, path: this.#path, time: Date.now() }));
      sessionStorage.setItem(this.#latest, this.ownKey);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} key */
  drop(key = this.ownKey) {
    try {
      localStorage.removeItem(key);
    } catch {
      // The browser allows no storage, so there is no draft.
    }
  }
}
