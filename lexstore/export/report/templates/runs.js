// Listing the rows of one run at a time, beside the other runs' answers.

const rightOrWrong = (isRight) => (isRight ? span("right", "✓") : span("wrong", "✗"));

function readRuns(section, asRow) {
  return [...section.querySelectorAll("script[data-run]")].map((script) => ({
    label: script.dataset.run,
    rows: JSON.parse(script.textContent).map(asRow),
  }));
}

// Gives each row `others`: the rows with the same words in the other runs. Systems may guess
// different parts of speech, so that counts only among rows that share their words, and then order.
function linkRuns(runs, wordsOf) {
  const groups = runs.map((run) => Map.groupBy(run.rows, wordsOf));
  runs.forEach((run, own) => {
    for (const [words, rows] of groups[own]) {
      for (const row of rows) {
        const alike = (group) => group.filter(({ pos }) => pos === row.pos);
        const twin = (group = []) => rows.length === 1 && group.length === 1
          ? group[0]
          : alike(group)[alike(rows).indexOf(row)];
        row.others = runs
          .map((other, place) => ({ run: other, row: other !== run && twin(groups[place].get(words)) }))
          .filter((other) => other.row);
      }
    }
  });
}

function browse(section, runs, { columnsOf, filters, categoriesOf, onSelect }) {
  const picker = section.querySelector("select");
  const run = () => runs[picker.selectedIndex];
  const list = new List(section, { filters, onSelect: onSelect && ((row) => onSelect(row, run())) });
  picker.onchange = () => list.show(run().rows, columnsOf(run()));
  picker.onchange();

  const scores = document.querySelector(`[data-list=${section.id}]`);
  scores?.querySelectorAll(".link").forEach((button, place) => {
    const name = button.textContent;
    button.onclick = () => {
      const inCategory = (row) => categoriesOf(row)?.includes(name);
      list.filters = { All: Boolean, ...filters, [name]: inCategory };
      list.search.value = "";
      list.applyFilters(name);
      section.scrollIntoView();
    };
    scores.querySelector(`#category-${place}`)?.addEventListener("click", button.onclick);
  });
  return list;
}
