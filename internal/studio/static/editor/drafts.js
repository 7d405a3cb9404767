// Unsaved text, kept in the browser so that it outlives the page and the studio.

/**
 * The three parts travel together: text that is paired with a newer version would overwrite what it never saw.
 * @typedef {object} Draft
 * @property {string} text What the user has typed.
 * @property {string} base The file's text when the typing began.
 * @property {string} version The server's name for the bytes that base came from.
 */

/** @typedef {Draft & {key: string, time: number}} KeptDraft */

const PREFIX = "hapi-draft-1";

/** @returns {string} A name for this tab that lasts through reloads, Back and Forward. */
function tabName() {
  const name = sessionStorage.getItem("hapi-tab") ?? crypto.randomUUID();
  sessionStorage.setItem("hapi-tab", name);
  return name;
}

/** The drafts of one file: this tab's own, and those of other tabs, open or closed. */
export class Drafts {
  #prefix;
  /** Empty if the browser allows no storage. */
  ownKey = "";

  /**
   * @param {string} workspace
   * @param {string} path
   */
  constructor(workspace, path) {
    this.#prefix = JSON.stringify([PREFIX, workspace, path.toLowerCase()]);
    try {
      this.ownKey = this.#prefix + tabName();
    } catch {
      // keep() reports it when there is something to lose.
    }
  }

  /** @returns {KeptDraft[]} The newest first. */
  list() {
    if (!this.ownKey) return [];
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => ({ ...JSON.parse(localStorage.getItem(key) ?? ""), key }))
      .sort((a, b) => b.time - a.time);
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} Whether the browser had room for it.
   */
  keep({ text, base, version }) {
    if (!this.ownKey) return false;
    try {
      localStorage.setItem(this.ownKey, JSON.stringify({ text, base, version, time: Date.now() }));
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
