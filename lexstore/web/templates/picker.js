// Choosing a place for a row: among its candidates, by going up and down the tree, or by searching.
// With no run there are no rows, and this browses the tree.

const NUMBERED_PLACES = 9;
const ROWS_FOUND = 5;

// `places` are those listed now under `title`, and `chosen` is the highlighted one.
const picker = {};

function openPicker(row, candidates) {
  Object.assign(picker, { row, candidates, cameFrom: [] });
  if (document.activeElement !== byId("search")) byId("search").value = "";
  listCandidates();
  byId("tree").scrollTop = 0;
}

function listCandidates(chosen) {
  const { row, candidates } = picker;
  let title = rows.length ? "Candidates" : "Top of the tree";
  if (row && !row.proposal) title = `No place was found: ${row.best.evidence}`;
  if (row && !row.isRanked) title = "Candidates (looking for more…)";
  listPlaces(candidates, title, chosen);
}

// A synset that already has the row's word is offered as "same as", and any other as a parent.
function listTargets(targets, title, chosenTarget) {
  const { known, proposal } = picker.row ?? {};
  const relationTo = (target) => {
    if (known?.includes(target)) return "same_as";
    const isInstance = proposal?.relation === "instance_hypernym" && synset(target).pos === "n";
    return isInstance ? "instance_hypernym" : "hypernym";
  };
  const places = targets.map((target) => ({ target, relation: relationTo(target) }));
  listPlaces(places, title, places.find(({ target }) => target === chosenTarget));
}

function listPlaces(places, title, chosen = places[0]) {
  Object.assign(picker, { places, title });
  fill(byId("places"), heading(title), places.map(placeButton)).scrollTop = 0;
  choose(chosen);
}

function placeButton(place, rank) {
  const { words, pos } = synset(place.target);
  const isOtherPos = pos !== (picker.row?.pos ?? "n");
  const title = [
    element("kbd", {}, rank < NUMBERED_PLACES && rank + 1), " ",
    picker.row && [badge(place), " "],
    element("b", {}, words.join(", ")), " ",
    span("faint", place.target instanceof Row ? "another row" : isOtherPos && PARTS_OF_SPEECH[pos]),
  ];
  const measure = place.label ? span("badge", place.label)
    : typeof place.confidence === "number" && bar(place.confidence);
  const properties = { onclick: () => act(() => choose(place)), ondblclick: () => act(keys.enter) };
  return option(place, title, measure, properties);
}

function choose(place) {
  const { row, places } = picker;
  picker.chosen = place;
  byId("places").querySelectorAll("button").forEach((button, rank) => {
    button.ariaPressed = places[rank] === place;
    if (places[rank] === place && rank > 0) reveal(byId("places"), button, 0);
  });
  fill(byId("tree"), place && [
    tree(synset(place.target).name, row, place, (target) => act(() => listTargets([target], "Broader"))),
    place.evidence && paragraph("evidence", place.evidence),
  ]);
  fill(byId("sense"), row && [
    element("h3", {}, row.term, " ", span("faint", PARTS_OF_SPEECH[row.pos], " ", statusOf(row)),
      knownNote(row)),
    paragraph("definition", highlighted(row.definition, place?.phrases)),
  ]);
}

function knownNote({ known: { length } }) {
  const text = `Already in ${wordnet}, with ${length} ${length === 1 ? "sense" : "senses"} `;
  const onclick = () => act(keys.w);
  return length > 0 && element("button", { className: "known", onclick }, text, element("kbd", {}, "W"));
}

function moveBy(steps) {
  choose(picker.places[picker.places.indexOf(picker.chosen) + steps] ?? picker.chosen);
}

function goUp({ target }) {
  const { parents, words } = synset(target);
  if (!parents.length) return notify(`Nothing is above ${words[0]}.`);
  picker.cameFrom.push(target);
  listTargets(parents, `Above ${words[0]}`);
}

async function goDown({ target }) {
  const ids = target instanceof Row ? [] : (await request("children", { id: target })).ids;
  const [word] = synset(target).words;
  if (!ids.length) return notify(`Nothing is below ${word}.`);
  listTargets(ids, `Below ${word}`, picker.cameFrom.pop());
}

async function search(text) {
  if (!text.trim()) return listCandidates();
  const found = withRows((await request("search", { text })).ids, text);
  listTargets(found, found.length ? `Found for “${text}”` : `Nothing is found for “${text}”`);
}

// Merge matching rows into the search results. Exact matches come first. Among a word's senses, the
// one proposed for most rows of this batch comes first, as it is the likeliest to be meant.
function withRows(ids, text) {
  const matches = matcher(text), typed = normalized(text.trim());
  const uses = Map.groupBy(rows, (row) => row.proposal?.target);
  const { named = [], others = [] } = Object.groupBy(ids, (id) =>
    (synset(id).words.map(normalized).includes(typed) ? "named" : "others"));
  named.sort((one, other) => (uses.get(other)?.length ?? 0) - (uses.get(one)?.length ?? 0));

  const found = rows.filter((row) => matches(row) && row !== picker.row && row.status !== "no");
  const { exact = [], byTerm = [], byDefinition = [] } = Object.groupBy(found, ({ form }) =>
    (form === typed ? "exact" : matches({ text: form }) ? "byTerm" : "byDefinition"));
  byTerm.sort((one, other) => one.term.length - other.term.length);
  const otherRows = [...byTerm, ...byDefinition].slice(0, ROWS_FOUND);
  return [...named, ...exact, ...others.toSpliced(ROWS_FOUND, 0, ...otherRows)];
}

Object.assign(keys, {
  arrowup: () => moveBy(-1),
  arrowdown: () => moveBy(1),
  arrowleft: () => picker.chosen && goUp(picker.chosen),
  arrowright: () => picker.chosen && goDown(picker.chosen),
  escape: () => openPicker(picker.row, picker.candidates),
});
for (let digit = 1; digit <= NUMBERED_PLACES; digit++) {
  keys[digit] = () => choose(picker.places[digit - 1]);
}

// Of the searches that pile up while someone types, only the last is made.
byId("search").oninput = ({ target: box }) => {
  const text = box.value;
  act(() => text === box.value && search(text));
};
