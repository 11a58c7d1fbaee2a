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

// `onPick` gets a run's rows before they are listed, and `categoriesOf` gives a row's categories.
// The other options are those of a List.
function listRuns(section, runs, { onPick, categoriesOf, ...options }) {
  const list = new List(section, options);
  const [runPicker, categoryPicker] = section.querySelectorAll("select");
  const runIds = [...runPicker.options].map(({ dataset }) => Number(dataset.id));

  function showCategory() {
    const rows = runs[runPicker.selectedIndex], category = categoryPicker.value;
    list.show(category ? rows.filter((row) => categoriesOf(row).includes(category)) : rows);
  }

  // If the run lacks the category, all its rows are shown.
  function showRun(category) {
    const rows = runs[runPicker.selectedIndex];
    const names = [...new Set(rows.flatMap(categoriesOf))].sort(collator.compare);
    fill(categoryPicker, new Option("All categories", ""), names.map((name) => new Option(name, name)));
    categoryPicker.hidden = names.length === 0;
    categoryPicker.value = names.includes(category) ? category : "";
    onPick(rows);
    showCategory();
  }

  // The run that is listed stays, unless the category's figures are those of other runs.
  function openCategory(button) {
    const ids = JSON.parse(button.dataset.runs);
    if (!ids.includes(runIds[runPicker.selectedIndex])) runPicker.selectedIndex = runIds.indexOf(ids[0]);
    list.search.value = "";
    list.filter = "All";
    showRun(button.textContent);
    section.scrollIntoView();
    section.querySelector(".browser").focus({ preventScroll: true });
  }

  runPicker.onchange = () => showRun(categoryPicker.value);
  categoryPicker.onchange = showCategory;
  for (const scores of document.querySelectorAll(`[data-list=${section.id}]`)) {
    scores.querySelectorAll(".link").forEach((button, index) => {
      button.onclick = () => openCategory(button);
      scores.querySelector(`[id=category-${index}]`)?.addEventListener("click", () => button.click());
    });
  }
  showRun("");
  return list;
}
