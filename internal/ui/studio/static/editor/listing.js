// Colours the numbered lines of a script's source on its file's page.

import { tokens } from "./languages/bos.js";
import { colour } from "./surface.js";

// A comment that is still open at the end of a line goes on into the next.
let open = "";
for (const row of document.querySelectorAll(".lines > div")) {
  const text = row.lastChild;
  if (!(text instanceof Text)) continue;
  const spans = colour(open + text.data, open.length, tokens);
  const last = spans.lastElementChild;
  const comment = last?.className === "token-comment" ? (spans.childElementCount === 1 ? open : "") + last.textContent : "";
  open = comment.startsWith("/*") && !comment.endsWith("*/") ? "/* " : "";
  text.replaceWith(spans);
}
