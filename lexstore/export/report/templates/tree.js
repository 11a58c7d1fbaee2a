// Senses, their candidate places, and how a place looks in the tree.

const ANCESTORS_SHOWN = 4;
const LONGEST_LINE = 200;
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", s: "adjective", r: "adverb" };
const RELATIONS = { hypernym: "kind of", instance_hypernym: "instance of", same_as: "same as" };
const WORD = /([\p{L}\p{N}]+)/u;
const synsets = new Map();

function addSynsets(byId) {
  for (const [id, cells] of Object.entries(byId)) {
    const [name, words, definition, category, pos, parents, children, childCount] = cells;
    synsets.set(id, { name, words, definition, category, pos, parents, children, childCount });
  }
}

// A place's `target` is a synset's id or, in the review app, a row that stands in for a synset.
function synset(target) {
  const definition = "This synset is no longer in the wordnet.";
  const gone = { name: target, words: [target], definition, parents: [], children: [] };
  return synsets.get(target) ?? target.asSynset?.() ?? gone;
}

function asCandidate([target, operation, relation, score, confidence, evidence, phrases, verdict]) {
  relation = operation === "merge" ? "same_as" : relation ?? "hypernym";
  return { target, operation, relation, score, confidence, evidence, phrases, verdict };
}

function asSense([id, term, pos, definition, goldId, goldOperation, acceptedUnder, given]) {
  const candidates = given.map(asCandidate);
  const goldRelation = goldOperation === "instance" ? "instance_hypernym" : null;
  const gold = goldId && asCandidate([goldId, goldOperation, goldRelation]);
  return { id, term, pos, definition, gold, acceptedUnder, candidates, best: candidates[0] };
}

function highlighted(text, phrases) {
  const wordsOf = (phrase) => phrase.split(WORD).filter((_, place) => place % 2);
  const matched = new Set((phrases ?? []).flatMap((phrase) => wordsOf(normalized(phrase))));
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

const heading = (title, ...children) => [element("h4", {}, title), children];
const badge = ({ target, relation }) => target
  ? span(`badge ${relation === "same_as" ? "merge" : "attach"}`, RELATIONS[relation])
  : span("badge", "unplaced");
const termCell = ({ term, definition }, phrases) => [
  element("b", {}, term),
  span("faint line", highlighted(definition?.slice(0, LONGEST_LINE) ?? "", phrases)),
];

// Where a synset has several parents, this follows the first.
function ancestors(target) {
  const path = new Set();
  for (; target && !path.has(target); target = synset(target).parents[0]) path.add(target);
  return [...path].slice(1).reverse();
}

// With `onPick`, the ancestors are buttons. Without a `sense`, the tree shows the synset alone.
function tree(sense, place, onPick) {
  const { words, definition, children, childCount } = synset(place.target);
  const above = ancestors(place.target);
  const item = (...content) => element("li", {}, content);
  const ancestor = (target, wordCount) => element(onPick ? "button" : "span",
    { title: synset(target).definition, onclick: () => onPick?.(target) },
    synset(target).words.slice(0, wordCount).join(", "));

  const isMerged = sense && place.relation === "same_as";
  const isKnown = isMerged && words.map(normalized).includes(normalized(sense.term));
  const isAccepted = sense?.acceptedUnder?.includes(place.target) ?? false;
  const siblings = children.filter((child) => !isAccepted || child !== sense.term);
  const unlisted = childCount - isAccepted - siblings.length;
  const own = item(
    element("b", {}, words.join(", ")),
    isMerged && [" ", span("new", isKnown ? sense.term : `+ ${sense.term}`)],
    element("p", {}, highlighted(definition, place.phrases)),
    element("ul", {},
      sense && !isMerged && item(span("new", sense.term)),
      siblings.length > 0 &&
        item(span("faint", siblings.join(" · "), unlisted > 0 && ` · and ${unlisted} more`))));
  const nested = above.slice(-ANCESTORS_SHOWN)
    .reduceRight((inner, target) => item(ancestor(target), element("ul", {}, inner)), own);
  const distant = above.slice(0, -ANCESTORS_SHOWN).map((target) => [ancestor(target, 1), " › "]);
  return [
    element("p", { className: "faint path" }, distant),
    element("ul", { className: "tree" }, nested),
  ];
}

// A place on two lines. With `properties` it is a button.
function option(place, title, measure, properties) {
  return element(properties ? "button" : "div", { className: "option", ...properties },
    span("", title), span("", measure),
    span("faint line", place.target && synset(place.target).definition));
}
