// Listing the rows of one run at a time, beside the other runs' answers.

const rightOrWrong = (isRight) => (isRight ? span("right", "✓") : span("wrong", "✗"));

// Each run's rows. A row gains its run's `label`, and `others`: the same item in the other runs.
function readRuns(section, asRow, wordsOf) {
  const runs = [...section.querySelectorAll("script[data-run]")].map(({ textContent, dataset }) =>
    JSON.parse(textContent).map((cells) => Object.assign(asRow(cells), { label: dataset.run })));
  const groups = runs.map((rows) => Map.groupBy(rows, wordsOf));
  for (const own of groups) {
    const rest = groups.filter((other) => other !== own);
    for (const [words, rows] of own) {
      for (const row of rows) {
        row.others = rest.map((other) => twin(row, rows, other.get(words) ?? [])).filter(Boolean);
      }
    }
  }
  return runs;
}

// Find `row` in another run. `own` and `theirs` are the rows of the two runs that have its words.
// Systems may guess different parts of speech, so pos is compared only if there are several such
// rows. Rows with the same pos are paired in order.
function twin(row, own, theirs) {
  if (own.length === 1 && theirs.length === 1) return theirs[0];
  const isAlike = ({ pos }) => pos === row.pos;
  return theirs.filter(isAlike)[own.filter(isAlike).indexOf(row)];
}

// `onPick` gets a run's rows before they are listed. The other options are those of a List.
function listRuns(section, runs, { onPick, categoriesOf, ...options }) {
  const list = new List(section, options), picker = section.querySelector("select");
  picker.onchange = () => {
    onPick(runs[picker.selectedIndex]);
    list.show(runs[picker.selectedIndex]);
  };
  picker.onchange();

  const scores = document.querySelector(`[data-list=${section.id}]`), { filters } = list;
  scores?.querySelectorAll(".link").forEach((button, index) => {
    const name = button.textContent;
    button.onclick = () => {
      list.filters = { ...filters, [name]: (row) => categoriesOf(row)?.includes(name) };
      list.search.value = "";
      list.applyFilter(name);
      section.scrollIntoView();
    };
    scores.querySelector(`#category-${index}`)?.addEventListener("click", button.onclick);
  });
  return list;
}
