// @ts-check
// Searches, filters and sorts the table of students. The style sheet shows only a page of its rows.

/** As in the style sheet. */
const PAGE = 200;
const collator = new Intl.Collator(undefined, { numeric: true });
const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const filters = /** @type {HTMLElement} */ (document.querySelector(".filters"));
const showAll = /** @type {HTMLButtonElement} */ (document.getElementById("all"));
const students = [...table.tBodies[0].rows].map((row) => ({
  row,
  name: plain(`${row.cells[0].textContent} ${row.cells[1].textContent}`),
  tags: (row.dataset.tags ?? "").split(" "),
}));

/**
 * @param {string} text
 * @returns {string} The text without case or accents.
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {string} one
 * @param {string} other
 * @returns {number}
 */
function compare(one, other) {
  const difference = one && other ? Number(one) - Number(other) : Number.NaN;
  return Number.isNaN(difference) ? collator.compare(one, other) : difference;
}

/** @param {number} matching */
function count(matching) {
  const shown = table.classList.contains("paged") ? Math.min(matching, PAGE) : matching;
  const output = /** @type {HTMLOutputElement} */ (filters.querySelector("output"));
  output.value = `${shown < matching ? `The first ${shown} of ` : ""}${matching} ${matching === 1 ? "student" : "students"}`;
  showAll.hidden = shown === matching;
}

function show() {
  const words = plain(filters.querySelector("input")?.value ?? "").split(/[\s,]+/);
  const tags = [...filters.querySelectorAll("select")].map((select) => select.value).filter(Boolean);
  const matching = students.filter(
    (student) => words.every((word) => student.name.includes(word)) && tags.every((tag) => student.tags.includes(tag)),
  );
  // One change to the page, where a change for each row would restyle the rest each time.
  const body = document.createElement("tbody");
  table.tBodies[0].remove();
  body.append(...matching.map((student) => student.row));
  table.append(body);
  count(matching.length);
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement?.children ?? []) {
    other.ariaSort = null;
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const texts = new Map(students.map((student) => [student, student.row.cells[heading.cellIndex].textContent]));
  students.sort((one, other) => sign * compare(texts.get(one) ?? "", texts.get(other) ?? ""));
  show();
}

for (const heading of table.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
filters.addEventListener("input", show);
showAll.addEventListener("click", () => {
  table.classList.remove("paged");
  show();
});
count(students.length);
