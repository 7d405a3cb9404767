// The text editor. It saves without leaving the page, so the text outlives a refusal or a stopped studio.
// The server answers each save with the whole page, of which the parts that can change are taken over.

import { find, fromTemplate } from "../dom.js";
import { Drafts } from "./drafts.js";
import { indentOnTab } from "./indent.js";
import { Surface } from "./surface.js";

/** @import {Draft, KeptDraft} from "./drafts.js" */

const form = find(document, "form.editor", HTMLFormElement);
const area = find(form, "textarea", HTMLTextAreaElement);
const version = find(form, "[name=version]", HTMLInputElement);
const status = find(form, "output", HTMLOutputElement);
const offers = find(form, "#drafts", HTMLElement);
const surface = new Surface(find(form, ".surface", HTMLElement));
const drafts = new Drafts(find(form, "[name=workspace]", HTMLInputElement).value, form.dataset.path ?? "");

/** The text of the file that version names. */
let base = area.defaultValue.replace(/\r\n?/g, "\n");
/** Saves go one at a time, each with the version that the last one returned. */
let saves = Promise.resolve();
let leaving = false;

/**
 * @param {string} words
 * @param {"" | "good" | "warning" | "error"} tone
 */
function say(words, tone) {
  status.value = words;
  status.className = tone;
}

/** @returns {boolean} Whether the text is safe outside this page. */
function keepDraft() {
  if (area.value !== base) return drafts.keep({ text: area.value, base, version: version.value });
  drafts.drop();
  return true;
}

function noteTyping() {
  const kept = keepDraft();
  if (area.value === base) {
    say("", "");
  } else {
    say(kept ? "Not saved" : "Not saved, and only in this page", "warning");
  }
}

/** @param {Draft} draft */
function load(draft) {
  if (area.value !== draft.text) {
    const { selectionStart, scrollTop } = area;
    area.value = draft.text;
    area.setSelectionRange(selectionStart, selectionStart);
    area.scrollTop = scrollTop;
    surface.refresh();
  }
  base = draft.base;
  version.value = draft.version;
}

/** @returns {HTMLElement[]} The listed findings that are about a line of this text. */
function findingsAtLines() {
  return [...document.querySelectorAll("li")].filter((item) => item.dataset.line && item.dataset.path === form.dataset.path);
}

/** @param {string} checked The text that the server found them in. */
function markFindings(checked) {
  const marks = findingsAtLines().map((item) => ({
    line: Number(item.dataset.line),
    severity: item.className,
    message: item.querySelector(".message")?.textContent ?? "",
  }));
  surface.mark(marks, checked);
}

/** @param {string} reason Empty if the studio did not answer at all. */
function showFailure(reason) {
  const notice = fromTemplate(reason ? "refused" : "stopped");
  notice.role = "alert";
  find(notice, "[data-detail]", HTMLElement).textContent = reason || location.port;
  find(form, "#notices", HTMLElement).replaceChildren(notice);
  say("Not saved", "error");
}

/**
 * @param {FormData} body
 * @returns {Promise<{saved: boolean, page: Document} | undefined>} Nothing if the studio does not answer.
 */
async function post(body) {
  try {
    const response = await fetch(form.action, { method: "POST", body });
    return { saved: response.ok, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name The name of the button that was pressed.
 * @param {string} value Its value.
 */
async function save(name, value) {
  const sent = area.value;
  const body = new FormData(form);
  body.set("base", base);
  body.set("stay", "1");
  if (name) body.set(name, value);
  keepDraft();
  say("Saving…", "");

  const answer = await post(body);
  if (!answer) return showFailure("");
  const { saved, page } = answer;
  if (!page.querySelector("form.editor")) {
    return showFailure((page.querySelector("[role=alert], h1") ?? page.body).textContent || "it gives no reason");
  }
  for (const part of ["#notices", "#findings", "#screen"]) {
    find(document, part, HTMLElement).replaceWith(document.importNode(find(page, part, HTMLElement), true));
  }
  if (!saved) {
    markFindings(sent);
    return say("Not saved", "error");
  }

  // A merge or a change of encoding stores other text than was sent. If the user has typed on meanwhile, the old
  // version stays with that text, and the next save offers the merge again.
  const stored = find(page, "textarea", HTMLTextAreaElement).value;
  const storedVersion = find(page, "[name=version]", HTMLInputElement).value;
  if (area.value === sent || stored === sent) {
    load({ text: area.value === sent ? stored : area.value, base: stored, version: storedVersion });
  }
  markFindings(stored);
  offerDrafts();
  noteTyping();
  if (area.value !== base) return;
  say("Saved", "good");
  if (!name) location.assign("/workspace");
}

/** Throws this tab's text away, and shows the file as it is now. */
function discard() {
  drafts.drop();
  leaving = true;
  location.replace(form.action);
}

/**
 * @param {string} template
 * @param {KeptDraft} draft
 * @returns {HTMLElement}
 */
function offer(template, draft) {
  const notice = fromTemplate(template);
  find(notice, "time", HTMLTimeElement).textContent = new Date(draft.time).toLocaleString();
  offers.append(notice);
  return notice;
}

/** Offers the text that other tabs have left unsaved. */
function offerDrafts() {
  offers.replaceChildren();
  for (const draft of drafts.list()) {
    if (draft.text === base) {
      drafts.drop(draft.key);
    } else if (draft.key !== drafts.ownKey) {
      const notice = offer("other-draft", draft);
      find(notice, "[data-restore]", HTMLButtonElement).addEventListener("click", () => {
        if (area.value !== base && !confirm("Replace the unsaved text in this tab?")) return;
        load(draft);
        if (keepDraft()) drafts.drop(draft.key);
        noteTyping();
        notice.remove();
      });
      find(notice, "[data-drop]", HTMLButtonElement).addEventListener("click", () => {
        drafts.drop(draft.key);
        notice.remove();
      });
    }
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter instanceof HTMLButtonElement ? event.submitter : { name: "stay", value: "1" };
  saves = saves.then(() => save(name, value)).catch((error) => showFailure(String(error)));
});
area.addEventListener("input", noteTyping);
indentOnTab(area);

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const finding = event.target.closest("a.place")?.closest("li");
  if (event.target.closest("[data-discard]")) {
    event.preventDefault();
    if (confirm("Throw away the unsaved text in this tab?")) discard();
  } else if (finding && findingsAtLines().includes(finding)) {
    event.preventDefault();
    surface.goTo(Number(finding.dataset.line));
  }
});
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
addEventListener("beforeunload", (event) => {
  if (area.value !== base && !leaving) event.preventDefault();
});
// Another page may take this one's draft over, as a duplicate of the tab does. Text that is still here stays kept.
addEventListener("storage", (event) => event.key === drafts.ownKey && area.value !== base && noteTyping());
addEventListener("pageshow", (event) => event.persisted && keepDraft());

markFindings(base);
const own = drafts.inherited();
// What was typed while this module loaded is newer than any draft.
const resumes = own && own.text !== base && area.value === base;
if (resumes) drafts.drop(own.key);
offerDrafts();
if (resumes) {
  load(own);
  offer("own-draft", own);
}
noteTyping();
// A gadget of the screen leads to its lines, and the unsaved text stays.
document.addEventListener("click", (event) => {
  const gadget = event.target instanceof Element && event.target.closest("#screen a[data-line]");
  if (!gadget) return;
  event.preventDefault();
  surface.goTo(Number(gadget.getAttribute("data-line")));
});

surface.goTo(Number(form.dataset.line));
if (form.dataset.language) {
  /** @type {{tokens: RegExp}} */
  const language = await import(`./languages/${form.dataset.language}.js`);
  surface.colourWith(language.tokens);
}
