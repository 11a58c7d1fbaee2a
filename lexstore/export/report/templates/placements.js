// The list of placements, and the chosen one in full.

const section = document.getElementById("placements"), aside = section.querySelector("aside");
addSynsets(JSON.parse(document.getElementById("synsets").textContent));
const runs = readRuns(section, asSense, ({ term, definition }) => `${term}\n${definition}`);
let topScore;

// A run without confidences is listed by its scores.
function prepare(rows) {
  const hasConfidence = rows.some(({ best }) => best.confidence !== null);
  section.querySelector(".confidence button").textContent = hasConfidence ? "Confidence" : "Score";
  topScore = rows.reduce((top, { best }) => Math.max(top, best.score), 0);
  for (const row of rows) {
    const { name, words, category } = synset(row.best.target);
    row.synset = name;
    row.confidence = hasConfidence ? row.best.confidence : row.best.score;
    row.text ??= normalized([row.term, row.definition, name].join(" "));
    row.hiddenText ??= normalized([row.id, row.best.target, words, category].join(" "));
  }
}

function confidenceBar({ confidence, score }) {
  if (confidence !== null) return bar(confidence);
  return score !== null && bar(score / topScore, Number(score.toFixed(2)));
}

// As in scoring, "instance of" and "kind of" differ only if the gold answers include instances.
const link = runs.flat().some(({ gold }) => gold?.operation === "instance") ? "relation" : "operation";
const isSame = (one, other) => one.target === other.target && one[link] === other[link];
const isWrong = ({ gold, best }) => gold !== null && !isSame(gold, best);

function goldMark({ gold }, place) {
  if (gold?.target === place.target && !isSame(gold, place)) return span("wrong", "✗ operation");
  return gold && rightOrWrong(isSame(gold, place));
}

const title = (sense, place) =>
  [badge(place), " ", element("b", {}, synset(place.target).name), " ", goldMark(sense, place)];

function details(sense, place) {
  const { term, pos, definition, candidates, gold, others } = sense;
  const alternative = (other, rank) => {
    const onclick = () => {
      fill(aside, details(sense, other)).querySelectorAll("button")[rank].focus({ preventScroll: true });
    };
    const properties = { ariaPressed: other === place, onclick };
    return option(other, title(sense, other), confidenceBar(other), properties);
  };
  const labels = [PARTS_OF_SPEECH[pos], place.verdict].filter(Boolean);
  return [
    element("h3", {}, term, " ", span("faint", labels.join(" · "))),
    definition && paragraph("definition", highlighted(definition, place.phrases)),
    paragraph("evidence", place.evidence),
    place.target && tree("Place in the tree", sense, place),
    place.target && [heading("Candidates"), candidates.map(alternative)],
    isWrong(sense) && element("div", { className: "gold" },
      tree(["Right place: ", badge(gold), " ", synset(gold.target).name], sense, gold)),
    others.length > 0 && heading("Other runs"),
    others.map((other) => option(other.best, title(other, other.best), span("faint", other.label))),
  ];
}

const list = listRuns(section, runs, {
  cellsOf: (row) => ({
    term: termCell(row, row.best.phrases),
    synset: [badge(row.best), " ", goldMark(row, row.best), span("line", row.synset)],
    confidence: confidenceBar(row.best),
  }),
  filters: {
    "New concept": ({ best }) => best.verdict === "new concept",
    "New word": ({ best }) => best.verdict === "new word",
    "Known sense": ({ best }) => best.verdict === "known sense",
    Attach: ({ best }) => !best.verdict && best.operation === "attach",
    Merge: ({ best }) => !best.verdict && best.operation === "merge",
    Unplaced: ({ best }) => best.target === null,
    Wrong: isWrong,
    "Runs differ": ({ best, others }) => others.some((other) => !isSame(other.best, best)),
  },
  categoriesOf: ({ gold }) => gold && [synset(gold.target).category ?? "uncategorised"],
  onPick: prepare,
  onSelect(sense) {
    fill(aside, sense && details(sense, sense.best)).scrollTop = 0;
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
