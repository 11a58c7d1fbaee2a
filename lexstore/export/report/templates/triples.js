// The list of attribute decisions.

function asTriple([concept1, concept2, attribute, answer, probability, evidence, label, categories]) {
  // The probability is that of a yes, so a sure no has a low one.
  const confidence = answer || probability === null ? probability : 1 - probability;
  const text = normalized([concept1, concept2, attribute, evidence].join(" "));
  return { concept1, concept2, attribute, answer, confidence, evidence, label, categories, text };
}

function showTriples(section) {
  const runs = readRuns(section, asTriple);
  const column = (title, name, className = "word", cell = (row) => row[name]) =>
    ({ title, className, value: (row) => row[name], cell });
  const answerCell = ({ answer, label }) => [
    span(answer ? "badge attach" : "badge", answer ? "yes" : "no"),
    label !== null && [" ", rightOrWrong(answer === label)],
  ];
  const differing = ({ answer, others }) => others.filter(({ row }) => row.answer !== answer).length;
  const confidence = {
    ...column("Confidence", "confidence", "n confidence"),
    numeric: true,
    cell: ({ confidence }) => confidence !== null && bar(confidence, percent(confidence)),
  };
  const otherRuns = {
    title: "Other runs",
    className: "others",
    numeric: true,
    value: differing,
    cell: ({ others }) => others.map(({ run, row }) =>
      element("div", { title: row.evidence }, answerCell(row), " ", span("faint", run.label))),
  };
  linkRuns(runs, ({ concept1, concept2, attribute }) => `${concept1}\n${concept2}\n${attribute}`);
  browse(section, runs, {
    columnsOf: (run) => [
      column("Concept", "concept1"),
      column("Compared with", "concept2"),
      column("Attribute", "attribute"),
      column("Answer", "answer", "answer", answerCell),
      ...(run.rows.some((row) => row.confidence !== null) ? [confidence] : []),
      column("Evidence", "evidence", "faint reason"),
      ...(runs.length > 1 ? [otherRuns] : []),
    ],
    filters: {
      Yes: ({ answer }) => answer,
      No: ({ answer }) => !answer,
      Wrong: ({ answer, label }) => label !== null && answer !== label,
      "Runs differ": differing,
    },
    categoriesOf: ({ categories }) => categories,
  });
}

document.querySelectorAll("#triples").forEach(showTriples);
