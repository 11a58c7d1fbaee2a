// The list of attribute decisions.

function asTriple([concept1, concept2, attribute, answer, probability, evidence, label]) {
  return { concept1, concept2, attribute, answer, probability, evidence, label };
}

function showTriples(section) {
  const runs = readRuns(section, asTriple);
  const words = ({ concept1, concept2, attribute }) => `${concept1}\n${concept2}\n${attribute}`;
  const text = (title, name, className = "word") =>
    ({ title, className, value: (row) => row[name], cell: (row) => row[name] });
  const answer = {
    ...text("Answer", "answer"),
    cell: ({ answer, label }) => [
      span(answer ? "badge attach" : "badge", answer ? "yes" : "no"),
      label !== null && [" ", rightOrWrong(answer === label)],
    ],
  };
  const probability = {
    ...text("Probability", "probability", "n confidence"),
    numeric: true,
    cell: ({ probability }) => probability !== null && bar(probability, percent(probability)),
  };
  linkRuns(runs, words);
  browse(section, runs, {
    columnsOf: (run) => [
      text("Concept", "concept1"),
      text("Compared with", "concept2"),
      text("Attribute", "attribute"),
      answer,
      text("Evidence", "evidence", "faint"),
      ...(run.rows.some((row) => row.probability !== null) ? [probability] : []),
    ],
    filters: {
      Yes: ({ answer }) => answer,
      No: ({ answer }) => !answer,
      Wrong: ({ answer, label }) => label !== null && answer !== label,
      "Runs differ": ({ answer, others }) => others.some(({ row }) => row.answer !== answer),
    },
    searchedText: (row) => `${words(row)} ${row.evidence}`,
  });
}

document.querySelectorAll("#triples").forEach(showTriples);
