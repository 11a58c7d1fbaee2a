// Sorting the tables of categories by a click on a heading.

// The first column holds names. A cell of another has its number in `data-value`, if it has one.
function valueOf(cell) {
  if (cell.cellIndex === 0) return cell.textContent.trim();
  return "value" in cell.dataset ? Number(cell.dataset.value) : null;
}

for (const table of document.querySelectorAll(".categories table")) {
  const headings = [...table.tHead.rows[0].cells];
  const lines = [...table.tBodies[0].rows];
  for (const heading of headings) {
    const column = heading.cellIndex;
    heading.onclick = () => {
      toggleSort(headings, heading, column > 0);
      table.tBodies[0].append(...sorted(lines, heading, (line) => valueOf(line.cells[column])));
    };
  }
}
