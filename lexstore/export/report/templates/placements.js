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

// As in scoring, "instance of" and "kind of" differ only if the run's own key includes instances.
for (const rows of runs) {
  const hasInstances = rows.some(({ golds }) => golds[0]?.operation === "instance");
  for (const row of rows) row.link = hasInstances ? "relation" : "operation";
}

const isSame = ({ link }, one, other) => one.target === other.target && one[link] === other[link];
const isRight = (sense, place) => sense.golds.some((gold) => isSame(sense, gold, place));
const isWrong = (sense) => sense.golds.length > 0 && !isRight(sense, sense.best);

function goldMark(sense, place) {
  if (sense.golds.length === 0) return null;
  if (isRight(sense, place)) return rightOrWrong(true);
  const isRightSynset = sense.golds.some(({ target }) => target === place.target);
  return isRightSynset ? span("wrong", "✗ operation") : rightOrWrong(false);
}

const title = (sense, place) =>
  [badge(place), " ", element("b", {}, synset(place.target).name), " ", goldMark(sense, place)];

// A right place for the list: the answer's own synset if only its operation is wrong, else the first.
function correction({ golds, best }) {
  const gold = golds.find(({ target }) => target === best.target) ?? golds[0];
  return span("correction", `✓ ${RELATIONS[gold.relation]} ${synset(gold.target).name}`);
}

// `place` is the candidate or the right place that is shown in the tree.
function details(sense, place) {
  const { term, pos, definition, candidates, golds, others } = sense;
  const choice = (other) => {
    const onclick = () => {
      fill(aside, details(sense, other));
      aside.querySelector("[aria-pressed=true]").focus({ preventScroll: true });
    };
    const measure = candidates.includes(other) && confidenceBar(other);
    return option(other, title(sense, other), measure, { ariaPressed: other === place, onclick });
  };
  const labels = [PARTS_OF_SPEECH[pos], place.verdict].filter(Boolean);
  return [
    element("h3", {}, term, " ", span("faint", labels.join(" · "))),
    definition && paragraph("definition", highlighted(definition, place.phrases)),
    golds.length > 0 && element("div", { className: "gold" },
      heading(golds.length > 1 ? "Right places" : "Right place"), golds.map(choice)),
    place.evidence && paragraph("evidence", place.evidence),
    place.target && tree(golds.includes(place) ? "Right place in the tree" : "Place in the tree", sense, place),
    sense.best.target && [heading("Candidates"), candidates.map(choice)],
    others.length > 0 && heading("Other runs"),
    others.map((other) => option(other.best, title(other, other.best), span("faint", other.label))),
  ];
}

const list = listRuns(section, runs, {
  cellsOf: (row) => ({
    term: termCell(row, row.best.phrases),
    synset: [
      badge(row.best), " ", goldMark(row, row.best), span("line", row.synset),
      isWrong(row) && correction(row),
    ],
    confidence: confidenceBar(row.best),
  }),
  filters: {
    "New concept": ({ best }) => best.verdict === "new concept",
    "New word": ({ best }) => best.verdict === "new word",
    "Known sense": ({ best }) => best.verdict === "known sense",
    Obsolete: ({ best }) => best.verdict === "obsolete",
    Attach: ({ best }) => !best.verdict && best.operation === "attach",
    Merge: ({ best }) => !best.verdict && best.operation === "merge",
    Unplaced: ({ best }) => best.target === null,
    Wrong: isWrong,
    "Runs differ": (sense) => sense.others.some((other) => !isSame(sense, other.best, sense.best)),
  },
  // As in placement_scores_by_category, the first right place gives the category.
  categoriesOf: ({ golds: [first] }) => (first ? [synset(first.target).category ?? "uncategorised"] : []),
  onPick: prepare,
  onSelect(sense) {
    fill(aside, sense && details(sense, sense.best)).scrollTop = 0;
  },
});

// Under a page of scores, the arrow keys belong to the list only after a click in it. They still
// scroll the page at either end of the list, and while most of the list is out of view.
const SCROLL_STEP = 40;
const opensThePage = section.matches("section:first-of-type");

addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target.matches("select")) return;
  if (!opensThePage && !section.contains(event.target)) return;
  event.preventDefault();
  const { top, height } = list.frame.getBoundingClientRect();
  const middle = top + height / 2;
  const hasNextRow = list.shown[list.shown.indexOf(list.chosen) + step] !== undefined;
  if (hasNextRow && middle > 0 && middle < innerHeight) list.move(step);
  else scrollBy(0, step * SCROLL_STEP);
});
