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

/** @returns {string} A name for this tab that lasts through reloads, Back and Forward. */
function tabName() {
  const name = sessionStorage.getItem("hapi-tab") ?? crypto.randomUUID();
  sessionStorage.setItem("hapi-tab", name);
  return name;
}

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

/** The drafts of one file: this tab's own, and those of other tabs, open or closed. */
export class Drafts {
  #workspace;
  #path;
  /** Empty if the browser allows no storage. */
  ownKey = "";

  /**
   * @param {string} workspace
   * @param {string} path
   */
  constructor(workspace, path) {
    this.#workspace = workspace;
    this.#path = path;
    try {
      this.ownKey = prefixOf(workspace) + tabName() + path.toLowerCase();
    } catch {
      // keep() reports it when there is something to lose.
    }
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
    if (!this.ownKey) return false;
    try {
      localStorage.setItem(this.ownKey, JSON.stringify({ text, base, version, path: this.#path, time: Date.now() }));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} key */
  drop(key = this.ownKey) {
    if (key) localStorage.removeItem(key);
  }
}
