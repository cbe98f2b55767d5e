// @ts-check
// Sorts the table of students by the column whose heading is pressed.

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {string} one
 * @param {string} other
 * @returns {number}
 */
function compare(one, other) {
  const difference = one && other ? Number(one) - Number(other) : Number.NaN;
  return Number.isNaN(difference) ? collator.compare(one, other) : difference;
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const body = heading.closest("table")?.tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement?.children ?? []) {
    other.ariaSort = null;
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[heading.cellIndex]?.textContent ?? "";
  const rows = [...(body?.rows ?? [])];
  body?.append(...rows.sort((one, other) => sign * compare(text(one), text(other))));
}

for (const heading of document.getElementById("students")?.querySelectorAll("th") ?? []) {
  heading.addEventListener("click", () => sortBy(heading));
}
