// Going through the rows, and deciding them.

const ROWS_RANKED_AHEAD = 24;
const RECENT_PLACES = 30;
const LARGEST_GROUP = 200;

const list = new List(document.querySelector("main"), {
  cellsOf: (row) => ({
    term: termCell(row),
    synset: [statusOf(row), " ",
      row.status !== "no" && [badge(row.proposal ?? {}), span("line", row.synset)]],
    confidence: row.confidence !== null && percent(row.confidence),
  }),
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

// The undecided rows that follow the chosen one, going round to the list's start.
function upcoming() {
  const { shown, chosen } = list, index = shown.indexOf(chosen);
  const isDue = list.filter === "Skipped" ? (row) => !isDecided(row) : isOpen;
  return shown.slice(index + 1).concat(shown.slice(0, Math.max(index, 0))).filter(isDue);
}

function showRow(row) {
  openPicker(row, row?.places ?? []);
  rankAhead().catch((error) => notify(`No more candidates could be found. ${error.message}`, "wrong"));
}

// A run may have saved only one candidate for each row. More are fetched in the background, a few
// rows ahead of the reviewer.
let isRanking = false;
async function rankAhead() {
  if (isRanking || !list.chosen) return;
  const ahead = [list.chosen, ...upcoming().slice(0, ROWS_RANKED_AHEAD - 1)];
  const due = ahead.filter((row) => !row.isRanked);
  if (!ahead.slice(0, ROWS_RANKED_AHEAD / 2).includes(due[0])) return;
  // The row in view should not wait for many others.
  const asked = due[0] === list.chosen ? due.slice(0, 3) : due;
  isRanking = true;
  await findCandidates(asked).finally(() => (isRanking = false));
  const { row, candidates, places, chosen } = picker;
  if (asked.includes(row)) {
    picker.candidates = firstOfEachTarget([...candidates, ...row.places]);
    if (places === candidates) listCandidates(chosen);
  }
  await rankAhead();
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
  const [next] = upcoming();
  goTo(next ?? list.chosen);
  notify([
    summary,
    taught && `Ranked ${counted(taught)} similar ${taught > 1 ? "rows" : "row"} again ↻`,
    !next && "That was the last undecided row in the list. Press A to apply.",
  ].filter(Boolean).join(" "));
}

function accept(row, place) {
  if (row.isAbove(place.target)) throw new Error(`${nameOf(place)} is itself placed at ${row.term}.`);
  if (place.relation === "instance_hypernym" && synset(place.target).pos !== "n") {
    throw new Error("Only a noun can be an instance. Press K or S.");
  }
  const { target, relation } = row.proposal ?? {};
  const isChanged = place.target !== target || place.relation !== relation;
  const teaches = place.relation !== "same_as" && (isChanged || row.decision?.similar_items.length > 0);
  const summary = `${row.term}: ${RELATIONS[place.relation]} ${nameOf(place)}.`;
  return decide([row.decided("yes", place)], summary, teaches);
}

async function acceptGroup(row, place) {
  const belongs = (other) => other !== row && isOpen(other) && other.proposal?.target === place.target
    && other.proposal.relation !== "same_as";
  if (place.relation === "same_as") return notify("A group shares a parent. Choose one first.");
  const members = [row, ...list.shown.filter(belongs)].filter((other) => !other.isAbove(place.target));
  const ticked = await askForGroup(members.slice(0, LARGEST_GROUP), synset(place.target));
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
  const latestFirst = [...steps.values()].reverse().map(([{ item }]) => rows[item].choice);
  const parents = latestFirst.filter((place) => place && place.relation !== "same_as");
  const recent = firstOfEachTarget(parents).slice(0, RECENT_PLACES);
  listPlaces(recent.map(({ target, relation }) => ({ target, relation })), "Recent places");
}

function relate(relation) {
  picker.chosen.relation = relation;
  listPlaces(picker.places, picker.title, picker.chosen);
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
  w: withRow((row) => listTargets(row.known, `“${row.term}” in ${wordnet}`)),
  r: withRow(listRecentPlaces),
  e: withRow(edit),
  u: undo,
  a: apply,
  p: () => list.move(-1),
  n: () => list.move(1),
});

async function start() {
  await loadRows();
  list.show(rows);
  goTo(list.shown.find(isOpen) ?? list.shown[0]);
}

// Shows what another tab has decided, without disturbing a choice under way.
async function follow() {
  const before = picker.row?.decision;
  if (!(await sync())) return;
  if (picker.row?.decision !== before) return goTo(picker.row);
  showProgress();
}

act(start);
setInterval(() => document.hidden || dialog.open || act(follow), 2000);
addEventListener("focus", () => act(follow));
