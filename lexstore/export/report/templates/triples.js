// The list of attribute decisions.

const section = document.getElementById("triples");

function asTriple([concept1, concept2, attribute, answer, probability, reason, gold, categories]) {
  // The probability is that of a yes, so a sure no has a low one.
  const confidence = answer || probability === null ? probability : 1 - probability;
  const text = normalized([concept1, concept2, attribute, reason].join(" "));
  return { concept1, concept2, attribute, answer, confidence, reason, gold, categories, text };
}

const answerCell = ({ answer, gold }) => [
  span(answer ? "badge attach" : "badge", answer ? "yes" : "no"),
  gold !== null && [" ", rightOrWrong(answer === gold)],
];

const runs = readRuns(section, asTriple, (row) => `${row.concept1}\n${row.concept2}\n${row.attribute}`);
for (const row of runs.flat()) {
  row.differing = row.others.filter(({ answer }) => answer !== row.answer).length;
}
section.querySelector("th.differing").hidden = runs.length === 1;

listRuns(section, runs, {
  cellsOf: (row) => ({
    ...row,
    answer: answerCell(row),
    confidence: row.confidence !== null && bar(row.confidence),
    differing: row.others.map((other) =>
      element("div", { title: other.reason }, answerCell(other), " ", span("faint", other.label))),
  }),
  filters: {
    Yes: ({ answer }) => answer,
    No: ({ answer }) => !answer,
    Wrong: ({ answer, gold }) => gold !== null && answer !== gold,
    "Runs differ": ({ differing }) => differing,
  },
  categoriesOf: ({ categories }) => categories ?? [],
  onPick(rows) {
    section.querySelector("th.confidence").hidden = rows.every(({ confidence }) => confidence === null);
  },
});
