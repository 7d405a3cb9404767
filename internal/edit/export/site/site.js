// Searches and sorts the front page's tables. It is no module, since a browser loads none from a file:// address.
"use strict";

/**
 * Drops letter case and accents.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Shows the rows that have every word.
 * @param {string} typed
 */
function search(typed) {
  const words = fold(typed).split(/\s+/);
  let total = 0;
  for (const section of document.querySelectorAll("section")) {
    let count = 0;
    for (const row of section.querySelector("tbody")?.rows ?? []) {
      const text = fold(`${row.dataset.keywords} ${row.textContent}`);
      row.hidden = !words.every((word) => text.includes(word));
      if (!row.hidden) count++;
    }
    section.hidden = count === 0;
    section.querySelector("h2 small")?.replaceChildren(String(count));
    total += count;
  }
  document.getElementById("nothing")?.toggleAttribute("hidden", total > 0);
}

/**
 * Sorts by a column: numbers with the highest first and texts from A, or the other way round if it is sorted so already.
 * @param {HTMLTableCellElement} header
 * @param {HTMLTableElement} table
 */
function sortBy(header, table) {
  const numeric = header.classList.contains("number");
  const descending = header.ariaSort ? header.ariaSort === "ascending" : numeric;
  for (const other of table.rows[0].cells) other.ariaSort = null;
  header.ariaSort = descending ? "descending" : "ascending";
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, value: (numeric ? cell.dataset.order : cell.textContent) ?? "" };
  });
  rows.sort((a, b) => {
    if (a.value === "" || b.value === "") return Number(a.value === "") - Number(b.value === "");
    const order = numeric ? Number(a.value) - Number(b.value) : a.value.localeCompare(b.value);
    return descending ? -order : order;
  });
  body.append(...rows.map(({ row }) => row));
}

const box = document.querySelector("input");
if (box && document.querySelector("section")) {
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => search(box.value));
  // Going back restores what was typed only after this script has run.
  addEventListener("pageshow", () => search(box.value));
  // A list that the search hides cannot be jumped to.
  document.querySelector("nav")?.addEventListener("click", () => {
    box.value = "";
    search("");
  });
}
for (const table of document.querySelectorAll("table")) {
  for (const header of table.rows[0].cells) header.addEventListener("click", () => sortBy(header, table));
}
