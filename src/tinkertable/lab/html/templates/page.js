// Sorts a table by the column whose heading is chosen. The page reads as well without it.

for (const button of document.querySelectorAll("table.sortable thead button")) {
  button.addEventListener("click", () => {
    const heading = button.closest("th");
    const body = button.closest("table").tBodies[0];
    const byName = heading.cellIndex === 0;
    const order = heading.getAttribute("aria-sort");
    const rising = order ? order === "descending" : byName;
    const compare = (one, other) => {
      const [a, b] = [one, other].map((row) => row.cells[heading.cellIndex]);
      if (byName) return a.textContent.localeCompare(b.textContent);
      return Number(a.dataset.value ?? 0) - Number(b.dataset.value ?? 0);
    };
    body.append(...[...body.rows].sort((a, b) => (rising ? compare(a, b) : compare(b, a))));
    for (const each of heading.parentElement.cells) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  });
}
