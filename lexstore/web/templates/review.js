// Going through the rows, and deciding them.

const ROWS_FOUND = 5;
const RECENT_PLACES = 30;
const LARGEST_GROUP = 200;
const STATUSES = { yes: ["right", "✓"], no: ["wrong", "✗ rejected"], skip: ["faint", "skipped"] };
const wordnet = document.body.dataset.wordnet;

const isOpen = (row) => row.status === null;
const isDecided = (row) => row.status === "yes" || row.status === "no";
const nameOf = (place) => (place ? synset(place.target).words[0] : null);
const confidenceOf = (row) => (row.taught?.isFirst ? null : row.candidates[0])?.confidence ?? null;
const statusOf = (row) => (row.status ? span(...STATUSES[row.status]) : row.taught && span("faint", "↻"));

const list = new List(byId("placements"), {
  filters: {
    Undecided: isOpen,
    Accepted: (row) => row.status === "yes",
    Rejected: (row) => row.status === "no",
    Skipped: (row) => row.status === "skip",
    "Ranked again": (row) => row.taught,
    "Known word": (row) => row.known.length,
    "Same as": (row) => row.proposal?.relation === "same_as",
    Unplaced: (row) => !row.proposal,
  },
  onSelect: showRow,
});
const columns = [
  { title: "Term", value: ({ term }) => term, cell: (row) => termCell(row) },
  {
    title: "Place",
    className: "place",
    value: (row) => nameOf(row.proposal),
    cell: (row) => [statusOf(row), " ",
      row.status !== "no" && [badge(row.proposal ?? {}), span("line", nameOf(row.proposal))]],
  },
  {
    title: "Conf.",
    className: "n confidence",
    numeric: true,
    value: confidenceOf,
    cell: (row) => confidenceOf(row) !== null && percent(confidenceOf(row)),
  },
];

// The chosen row and the undecided ones that follow it, going round to the list's start.
function upcoming(count) {
  const { shown, chosen } = list, place = shown.indexOf(chosen), found = chosen ? [chosen] : [];
  for (let ahead = 1; ahead <= shown.length && found.length < count; ahead++) {
    const row = shown[(place + ahead) % shown.length];
    if (row !== chosen && (isOpen(row) || (list.filter === "Skipped" && !isDecided(row)))) found.push(row);
  }
  return found;
}

function candidatesTitle(row) {
  if (row && !row.isRanked) return "Candidates (looking for more…)";
  return row && !row.proposal ? `No place was found: ${row.best.evidence}` : "Candidates";
}

function showRow(row) {
  picker.open(row?.places ?? [], candidatesTitle(row), row);
  rankAhead(upcoming, (ranked) => {
    const { row, candidates, places, chosen } = picker;
    if (!ranked.includes(row)) return;
    const isListed = (place) => candidates.some(({ target }) => target === place.target);
    candidates.push(...row.places.filter((place) => !isListed(place)));
    picker.home = candidatesTitle(row);
    if (places === candidates) picker.list(places, picker.home, chosen);
  }).catch((error) => notify(`No more candidates could be found. ${error.message}`, "wrong"));
}

function showSense() {
  const { row, chosen } = picker;
  if (!row) return fill(byId("sense"));
  const senses = row.known.length === 1 ? "1 sense" : `${row.known.length} senses`;
  fill(byId("sense"),
    element("h3", {}, row.term, " ", span("faint", PARTS_OF_SPEECH[row.pos], " ", statusOf(row)),
      row.known.length > 0 && element("button", { className: "known", onclick: () => act(keys.w) },
        `Already in ${wordnet}, with ${senses} `, element("kbd", {}, "W"))),
    element("p", { className: "definition" }, highlighted(row.definition ?? "", chosen?.phrases)));
}

function showProgress() {
  list.redraw();
  const done = rows.filter(isDecided).length;
  fill(byId("progress"), bar(done / rows.length, `${counted(done)} of ${counted(rows.length)} decided`));
}

function goTo(row) {
  list.chosen = row;
  showRow(row);
  // The term is painted first, as the list and its counts take longer and can follow.
  requestAnimationFrame(() => setTimeout(showProgress));
}

async function decide(decisions, summary, teaches) {
  await sync("steps", decisions, teaches && { teach: "" });
  const similar = teaches ? picker.row.decision.similar_items : [];
  const taught = similar.filter((item) => rows[item].taught).length;
  const next = upcoming(2)[1];
  goTo(next ?? list.chosen);
  notify([
    summary,
    taught && `Ranked ${counted(taught)} similar ${taught > 1 ? "rows" : "row"} again ↻`,
    !next && "That was the last undecided row in the list. Press A to apply.",
  ].filter(Boolean).join(" "));
}

function accept(row, place) {
  if (row.isAbove(place.target)) throw new Error(`${nameOf(place)} is itself placed at ${row.term}.`);
  const { target, relation } = row.proposal ?? {};
  const isChanged = place.target !== target || place.relation !== relation;
  const teaches = place.relation !== "same_as" && (isChanged || row.decision?.similar_items.length > 0);
  return decide([row.decided("yes", place)], `${row.term}: ${RELATIONS[place.relation]} ${nameOf(place)}.`, teaches);
}

async function acceptGroup(row, place) {
  const belongs = (other) => other !== row && isOpen(other) && other.proposal?.target === place.target
    && other.proposal.relation !== "same_as";
  if (place.relation === "same_as") return notify("A group shares a parent. Choose one first.");
  const members = [row, ...list.shown.filter(belongs)].filter((other) => !other.isAbove(place.target));
  const ticked = await askForGroup(members.slice(0, LARGEST_GROUP), place.target);
  if (!ticked.length) return;
  const decisions = ticked.map((other) => other.decided("yes", other === row ? place : other.proposal));
  await decide(decisions, `Accepted ${counted(ticked.length)} under ${nameOf(place)}.`);
  if (isOpen(row)) goTo(row);
}

async function edit(row) {
  const text = await askForText(row);
  if (!text) return;
  await sync("steps", [{ item: row.item, ...row.decision, ...text }]);
  goTo(row);
}

async function undo() {
  const [time, decisions] = [...steps].at(-1) ?? [];
  if (!time) return notify("There is nothing to take back.");
  await sync("undo", time);
  goTo(rows[decisions[0].item]);
  notify(`Took back ${decisions.length > 1 ? `${decisions.length} rows` : picker.row.term}.`);
}

function listRecentPlaces() {
  const latestFirst = [...steps.values()].reverse().map(([{ item }]) => rows[item].place);
  const parents = latestFirst.filter((place) => place && place.relation !== "same_as");
  const recent = [...Map.groupBy(parents, ({ target }) => target).values()].slice(0, RECENT_PLACES);
  picker.list(recent.map(([{ target, relation }]) => ({ target, relation })), "Recent places");
}

function relate(relation) {
  picker.chosen.relation = relation;
  picker.list(picker.places, picker.title, picker.chosen);
}

function start() {
  list.show(rows, columns);
  goTo(list.shown.find(isOpen) ?? list.shown[0]);
}

const withRow = (action) => () => picker.row && action(picker.row);
const withPlace = (action) => withRow((row) => picker.chosen
  ? action(row, picker.chosen)
  : notify("No place is chosen. Press / to search for one."));
Object.assign(keys, {
  enter: withPlace(accept),
  g: withPlace(acceptGroup),
  k: withPlace(() => relate("hypernym")),
  i: withPlace(() => relate("instance_hypernym")),
  s: withPlace(() => relate("same_as")),
  x: withRow((row) => decide([row.decided("no")], `Rejected ${row.term}.`)),
  " ": withRow((row) => (isDecided(row) ? list.move(1) : decide([row.decided("skip")], `Skipped ${row.term}.`))),
  w: withRow((row) => picker.listTargets(row.known, `“${row.term}” in ${wordnet}`)),
  r: withRow(listRecentPlaces),
  e: withRow(edit),
  u: undo,
  a: apply,
  p: () => list.move(-1),
  n: () => list.move(1),
});

picker.onShow = showSense;
picker.placeAt = (target) => {
  const { row } = picker;
  const relation = row?.proposal?.relation === "instance_hypernym" ? "instance_hypernym" : "hypernym";
  return { target, relation: row?.known.includes(target) ? "same_as" : relation };
};
// Synsets and rows of just that name come first. Of a word's many senses, the one that most rows
// of this batch go to is the likeliest to be meant.
picker.arranged = (ids, text) => {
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
  const likeliest = others.splice(0, ROWS_FOUND);
  return [...named, ...exact, ...likeliest, ...otherRows, ...others];
};

// Shows what another tab has decided, without disturbing a choice under way.
async function follow() {
  const before = picker.row?.decision;
  if (!(await sync())) return;
  if (picker.row?.decision !== before) return goTo(picker.row);
  showProgress();
}

act(() => loadRows().then(start));
setInterval(() => document.hidden || dialog.open || act(follow), 2000);
addEventListener("focus", () => act(follow));
