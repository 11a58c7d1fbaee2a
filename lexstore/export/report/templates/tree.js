// Senses, their candidate places, and how a place looks in the tree.

const ANCESTORS_SHOWN = 4;
const LONGEST_LINE = 200;
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", s: "adjective", r: "adverb" };
const RELATIONS = { hypernym: "kind of", instance_hypernym: "instance of", same_as: "same as" };
const WORDS = /[\p{L}\p{N}]+/gu;
const synsets = new Map();

function addSynsets(byId) {
  for (const [id, found] of Object.entries(byId)) synsets.set(id, found);
}

// A place's `target` is a synset's id or, in the review app, a row that stands in for a synset.
function synset(target) {
  const definition = "This synset is no longer in the wordnet.";
  const gone = { name: target, words: [target], definition, parents: [], children: [] };
  return synsets.get(target) ?? target?.asSynset?.() ?? gone;
}

function asCandidate([target, operation, relation, score, confidence, evidence, phrases, verdict]) {
  relation = operation === "merge" ? "same_as" : relation ?? "hypernym";
  return { target, operation, relation, score, confidence, evidence, phrases, verdict };
}

// `golds` has the right places, and is empty unless the sense was evaluated.
function asSense([id, term, pos, definition, goldIds, goldOperation, acceptedUnder, given]) {
  const candidates = given.map(asCandidate);
  const goldRelation = goldOperation === "instance" ? "instance_hypernym" : null;
  const golds = (goldIds ?? []).map((goldId) => asCandidate([goldId, goldOperation, goldRelation]));
  return { id, term, pos, definition, golds, acceptedUnder, candidates, best: candidates[0] };
}

// Each run of matched words is wrapped in null characters, so after the split the matches are the
// pieces at odd indexes.
function highlighted(text, phrases) {
  const matched = new Set(normalized(phrases?.join(" ") ?? "").match(WORDS));
  return (text ?? "")
    .replace(WORDS, (word) => (matched.has(normalized(word)) ? `\0${word}\0` : word))
    .replace(/\0([ '’-])\0/g, "$1")
    .split("\0")
    .map((piece, index) => (index % 2 ? element("mark", {}, piece) : piece));
}

const heading = (...title) => element("h4", {}, title);
const paragraph = (className, ...children) => element("p", { className }, children);
const badge = ({ target, relation }) => target
  ? span(`badge ${relation === "same_as" ? "merge" : "attach"}`, RELATIONS[relation])
  : span("badge", "unplaced");
const termCell = ({ term, definition }, phrases) => [
  element("b", {}, term),
  span("faint line", highlighted(definition?.slice(0, LONGEST_LINE), phrases)),
];

// The target and all that `parentOf` leads to from there, nearest first. Rows may form a cycle.
function pathUp(target, parentOf) {
  const path = new Set();
  for (; target && !path.has(target); target = parentOf(target)) path.add(target);
  return [...path];
}

// With `onPick`, the ancestors are buttons. Without a `sense`, the tree shows the synset alone.
function tree(title, sense, place, onPick) {
  const { words, definition, category, children, childCount } = synset(place.target);
  const above = pathUp(place.target, (target) => synset(target).parents[0]).slice(1).reverse();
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
    paragraph("", highlighted(definition, place.phrases)),
    element("ul", {},
      sense && !isMerged && item(span("new", sense.term)),
      siblings.length > 0 &&
        item(span("faint", siblings.join(" · "), unlisted > 0 && ` · and ${unlisted} more`))));
  const nested = above.slice(-ANCESTORS_SHOWN)
    .reduceRight((inner, target) => item(ancestor(target), element("ul", {}, inner)), own);
  return [
    heading(title, category && span("", ` · ${category}`)),
    paragraph("faint", above.slice(0, -ANCESTORS_SHOWN).map((target) => [ancestor(target, 1), " › "])),
    element("ul", { className: "tree" }, nested),
  ];
}

// A place on two lines. With `properties` it is a button.
function option(place, title, measure, properties) {
  return element(properties ? "button" : "div", { className: "option", ...properties },
    span("", title), span("", measure),
    span("faint line", place.target && synset(place.target).definition));
}
