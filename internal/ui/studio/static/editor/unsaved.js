// Lists, on the Workspace page, the files for which the editor has kept unsaved text.

import { find } from "../dom.js";
import { allDrafts } from "./drafts.js";

const notice = find(document, "#unsaved", HTMLElement);
const paths = new Set(allDrafts(notice.dataset.workspace ?? "").map((draft) => draft.path));
for (const path of paths) {
  const link = document.createElement("a");
  link.href = `/edit?${new URLSearchParams({ path })}`;
  link.textContent = path;
  notice.append(notice.children.length > 0 ? ", " : " ", link);
}
notice.hidden = paths.size === 0;
