// The list of placements, and the chosen one in full.

const ANCESTORS_SHOWN = 4;
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", s: "adjective", r: "adverb" };
const OPERATIONS = { attach: "attach under", merge: "merge into" };
const WORD = /([\p{L}\p{N}]+)/u;

function asSense([id, term, pos, definition, goldId, goldOperation, given]) {
  const candidates = given.map(([synsetId, operation, score, confidence, evidence, phrases, verdict]) =>
    ({ synsetId, operation, score, confidence, evidence, phrases: phrases ?? [], verdict }));
  return { id, term, pos, definition, goldId, goldOperation, candidates, best: candidates[0] };
}

function highlighted(text, phrases) {
  const wordsOf = (phrase) => phrase.split(WORD).filter((_, place) => place % 2);
  const matched = new Set(phrases.flatMap((phrase) => wordsOf(normalized(phrase))));
  const pieces = [];
  let mark = null, gap = "";
  text.split(WORD).forEach((piece, place) => {
    if (place % 2 === 0) {
      gap = piece;
    } else if (!matched.has(normalized(piece))) {
      mark = null;
      pieces.push(gap + piece);
    } else if (mark && /^[ '’-]$/.test(gap)) {
      mark.append(gap + piece);
    } else {
      mark = element("mark", {}, piece);
      pieces.push(gap, mark);
    }
  });
  return [...pieces, gap];
}

function showPlacements(section) {
  const synsets = new Map(Object.entries(JSON.parse(section.querySelector("#synsets").textContent)));
  const aside = section.querySelector("aside");
  const runs = readRuns(section, asSense);
  linkRuns(runs, (sense) => `${sense.term}\n${sense.definition}`);
  for (const run of runs) {
    run.hasConfidence = run.rows.some(({ best }) => best.confidence !== null);
    run.topScore = run.rows.reduce((top, { best }) => Math.max(top, best.score), 0);
  }

  function synset(id) {
    const [name, words, definition, category, parentId, children, childCount] =
      synsets.get(id) ?? [id, id, "This synset is no longer in the wordnet."];
    return { name, words: words ?? name, definition, category, parentId, children, childCount };
  }

  function confidenceBar({ confidence, score }, run) {
    if (confidence !== null) return bar(confidence, percent(confidence));
    return score === null ? "" : bar(score / run.topScore, String(Number(score.toFixed(2))));
  }

  const badge = (operation) => span(`badge ${operation}`, OPERATIONS[operation] ?? "unplaced");
  const isWrong = ({ goldId, best }) => goldId !== null && goldId !== best.synsetId;
  const goldMark = (sense, { synsetId }) =>
    sense.goldId !== null && rightOrWrong(sense.goldId === synsetId);

  function place({ operation, synsetId }) {
    return [badge(operation), " ", synsetId && element("b", {}, synset(synsetId).name)];
  }

  function ancestors(id) {
    const path = new Set();
    for (; id && !path.has(id); id = synset(id).parentId) path.add(id);
    return [...path].slice(1).reverse().map(synset);
  }

  function tree(sense, candidate) {
    const target = synset(candidate.synsetId);
    const above = ancestors(candidate.synsetId);
    const distant = above.slice(0, -ANCESTORS_SHOWN).map(({ words }) => words.split(",")[0]);
    const item = (...children) => element("li", {}, children);
    const isMerged = candidate.operation === "merge";
    const isKnown = normalized(target.words).split(", ").includes(normalized(sense.term));
    const unlisted = target.childCount - target.children?.length;
    const below = [
      !isMerged && item(span("new", sense.term)),
      target.children && item(span("faint",
        target.children.join(" · "), unlisted > 0 && ` · and ${unlisted} more`)),
    ];
    const own = item(
      element("b", {}, target.words),
      isMerged && [" ", span("new", isKnown ? sense.term : `+ ${sense.term}`)],
      element("p", {}, highlighted(target.definition, candidate.phrases)),
      element("ul", {}, below));
    const nested = above.slice(-ANCESTORS_SHOWN).reduceRight(
      (inner, { words, definition }) =>
        item(element("span", { title: definition }, words), element("ul", {}, inner)),
      own);
    return [
      distant.length > 0 && element("p", { className: "faint" }, distant.join(" › "), " ›"),
      element("ul", { className: "tree" }, nested),
    ];
  }

  function option(candidate, extra, measure, properties) {
    const { definition } = candidate.synsetId ? synset(candidate.synsetId) : {};
    return element(properties ? "button" : "div", { className: "option", ...properties },
      span("", place(candidate), " ", extra), measure, span("faint", definition));
  }

  function showDetails(sense, run, candidate = sense?.best) {
    if (!sense) return aside.replaceChildren();
    const part = (title, ...children) => [element("h4", {}, title), children];
    const alternative = (other, rank) => {
      const onclick = () => {
        showDetails(sense, run, other);
        aside.querySelectorAll("button")[rank].focus({ preventScroll: true });
      };
      const properties = { ariaPressed: other === candidate, onclick };
      return option(other, goldMark(sense, other), confidenceBar(other, run), properties);
    };
    const category = candidate.synsetId && synset(candidate.synsetId).category;
    const labels = [PARTS_OF_SPEECH[sense.pos], candidate.verdict].filter(Boolean);
    aside.replaceChildren(element("div", {},
      element("h3", {}, sense.term, " ", span("faint", labels.join(" · "))),
      sense.definition && element("p", { className: "definition" },
        highlighted(sense.definition, candidate.phrases)),
      element("p", { className: "evidence" }, candidate.evidence),
      isWrong(sense) &&
        part("Right place", option({ synsetId: sense.goldId, operation: sense.goldOperation })),
      candidate.synsetId && [
        part(["Place in the tree", category && span("", ` · ${category}`)], tree(sense, candidate)),
        part("Candidates", sense.candidates.map(alternative)),
      ],
      sense.others.length > 0 && part("Other runs", sense.others.map(({ run, row }) =>
        option(row.best, goldMark(row, row.best), span("faint", run.label)))),
    ));
  }

  browse(section, runs, {
    columnsOf: (run) => [
      {
        title: "Term",
        value: ({ term }) => term,
        cell: ({ term, definition, best }) => [
          element("b", {}, term), span("faint line", highlighted(definition ?? "", best.phrases)),
        ],
      },
      {
        title: "Place",
        className: "place",
        value: ({ best }) => best.synsetId && synset(best.synsetId).name,
        cell: (sense) => [
          badge(sense.best.operation), " ", goldMark(sense, sense.best),
          span("line", sense.best.synsetId && synset(sense.best.synsetId).name),
        ],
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
      Unplaced: ({ best }) => best.synsetId === null,
      Wrong: isWrong,
      "Runs differ": ({ best, others }) => others.some(({ row }) =>
        row.best.synsetId !== best.synsetId || row.best.operation !== best.operation),
    },
    searchedText: ({ id, term, definition, best }) => {
      const { name, words, category } = best.synsetId ? synset(best.synsetId) : {};
      return [id, term, definition, best.synsetId, name, words, category].join(" ");
    },
    onSelect: showDetails,
  });
}

document.querySelectorAll("#placements").forEach(showPlacements);
