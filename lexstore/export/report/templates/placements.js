// The list of placements, and the chosen one in full.

function showPlacements(section) {
  addSynsets(JSON.parse(section.querySelector("#synsets").textContent));
  const aside = section.querySelector("aside");
  const runs = readRuns(section, asSense);
  linkRuns(runs, (sense) => `${sense.term}\n${sense.definition}`);
  for (const run of runs) {
    run.hasConfidence = run.rows.some(({ best }) => best.confidence !== null);
    run.topScore = run.rows.reduce((top, { best }) => Math.max(top, best.score), 0);
    for (const row of run.rows) {
      const { name, words, category } = row.best.target ? synset(row.best.target) : {};
      row.text = normalized([row.term, row.definition, name].join(" "));
      row.hiddenText = normalized([row.id, row.best.target, words, category].join(" "));
    }
  }

  function confidenceBar({ confidence, score }, run) {
    if (confidence !== null) return bar(confidence, percent(confidence));
    return score === null ? "" : bar(score / run.topScore, String(Number(score.toFixed(2))));
  }

  // As in the scores, an instance counts as an attachment if the key has no instances.
  const hasInstances = runs.some(({ rows }) => rows.some(({ gold }) => gold?.operation === "instance"));
  const link = (place) => (hasInstances ? place.relation : place.operation);
  const isSame = (one, other) => one.target === other.target && link(one) === link(other);
  const isWrong = ({ gold, best }) => gold !== null && !isSame(gold, best);
  const nameOf = ({ target }) => target && synset(target).name;

  function goldMark({ gold }, place) {
    if (gold?.target === place.target && !isSame(gold, place)) return span("wrong", "✗ operation");
    return gold && rightOrWrong(isSame(gold, place));
  }

  const title = (sense, place) =>
    [badge(place), " ", element("b", {}, nameOf(place)), " ", goldMark(sense, place)];

  function showDetails(sense, run, candidate = sense?.best) {
    if (!sense) return aside.replaceChildren();
    const alternative = (other, rank) => {
      const onclick = () => {
        showDetails(sense, run, other);
        aside.querySelectorAll("button")[rank].focus({ preventScroll: true });
      };
      const properties = { ariaPressed: other === candidate, onclick };
      return option(other, title(sense, other), confidenceBar(other, run), properties);
    };
    const category = candidate.target && synset(candidate.target).category;
    const labels = [PARTS_OF_SPEECH[sense.pos], candidate.verdict].filter(Boolean);
    fill(aside,
      element("h3", {}, sense.term, " ", span("faint", labels.join(" · "))),
      sense.definition && element("p", { className: "definition" },
        highlighted(sense.definition, candidate.phrases)),
      element("p", { className: "evidence" }, candidate.evidence),
      candidate.target && [
        heading(["Place in the tree", category && span("", ` · ${category}`)], tree(sense, candidate)),
        heading("Candidates", sense.candidates.map(alternative)),
      ],
      isWrong(sense) && element("div", { className: "gold" },
        heading(["Right place: ", badge(sense.gold), " ", nameOf(sense.gold)], tree(sense, sense.gold))),
      sense.others.length > 0 && heading("Other runs", sense.others.map(({ run, row }) =>
        option(row.best, title(row, row.best), span("faint", run.label)))));
  }

  const list = browse(section, runs, {
    columnsOf: (run) => [
      { title: "Term", value: ({ term }) => term, cell: (row) => termCell(row, row.best.phrases) },
      {
        title: "Place",
        className: "place",
        value: ({ best }) => nameOf(best),
        cell: (row) => [badge(row.best), " ", goldMark(row, row.best), span("line", nameOf(row.best))],
      },
      {
        title: run.hasConfidence ? "Confidence" : "Score",
        className: "n confidence",
        numeric: true,
        value: ({ best }) => (run.hasConfidence ? best.confidence : best.score),
        cell: ({ best }) => confidenceBar(best, run),
      },
    ],
    filters: {
      "New concept": ({ best }) => best.verdict === "new concept",
      "New word": ({ best }) => best.verdict === "new word",
      "Known sense": ({ best }) => best.verdict === "known sense",
      Attach: ({ best }) => !best.verdict && best.operation === "attach",
      Merge: ({ best }) => !best.verdict && best.operation === "merge",
      Unplaced: ({ best }) => best.target === null,
      Wrong: isWrong,
      "Runs differ": ({ best, others }) => others.some(({ row }) => !isSame(row.best, best)),
    },
    categoriesOf: ({ gold }) => gold && [synset(gold.target).category ?? "uncategorised"],
    onSelect: (sense, run) => {
      showDetails(sense, run);
      aside.scrollTop = 0;
    },
  });

  // While the list is out of view, the arrow keys scroll the page as usual.
  addEventListener("keydown", (event) => {
    const rows = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const { top, bottom } = list.frame.getBoundingClientRect();
    if (!rows || event.target.matches("select") || top > innerHeight || bottom < 0) return;
    event.preventDefault();
    list.move(rows);
  });
}

document.querySelectorAll("#placements").forEach(showPlacements);
