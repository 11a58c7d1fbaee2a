// The run's rows, and their state after the review's steps so far.

const STATUSES = { yes: ["right", "✓"], no: ["wrong", "✗ rejected"], skip: ["faint", "skipped"] };
const steps = new Map();
let rows = [], stepsSeen = 0;

const isOpen = (row) => row.status === null;
const isDecided = (row) => row.status === "yes" || row.status === "no";
const nameOf = (place) => (place ? synset(place.target).words[0] : null);
const statusOf = (row) => (row.status ? span(...STATUSES[row.status]) : row.taught && span("faint", "↻"));

// `choice` is the place that the reviewer chose for this row. `taught` is a place that they chose
// for a similar row, which is now suggested for this one.
class Row {
  constructor(sense, item, known) {
    Object.assign(this, sense, { item, known, unedited: sense });
    // An unplaced row's answer has no synset, and an accepted synset may have been undone since.
    this.candidates = sense.candidates.filter(({ target }) => synsets.has(target));
    this.setDecision(undefined);
  }

  setDecision(decision) {
    const { accept = null, relation, target_id, target_item } = decision ?? {};
    const choice = relation && { target: target_id ?? rows[target_item], relation, label: "your choice" };
    Object.assign(this, { decision, status: accept, choice, taught: undefined });
    const term = decision?.term ?? this.unedited.term;
    const definition = decision?.definition ?? this.unedited.definition;
    if (this.text && term === this.term && definition === this.definition) return;
    const text = normalized(`${term} ${definition ?? ""}`);
    Object.assign(this, { term, definition, text, form: normalized(term), isRanked: false });
  }

  get proposal() {
    return this.choice ?? (this.taught?.isFirst ? this.taught : this.candidates[0]);
  }

  get synset() {
    return nameOf(this.proposal);
  }

  get confidence() {
    return (this.taught?.isFirst ? null : this.candidates[0])?.confidence ?? null;
  }

  // The places to offer. They are copies, because the reviewer may change their relations.
  get places() {
    const all = [this.proposal, this.taught, ...this.candidates].filter(Boolean);
    return firstOfEachTarget(all).slice(0, NUMBERED_PLACES).map((place) => ({ ...place }));
  }

  asSynset() {
    const { term, pos, proposal } = this;
    const parents = proposal ? [proposal.target] : [];
    return { name: term, words: [term], definition: this.definition ?? "", pos, parents, children: [] };
  }

  // Whether this row is the target, or has been placed somewhere above it.
  isAbove(target) {
    return pathUp(target, ({ choice }) => choice?.target).includes(this);
  }

  // A decision on this row, in the server's format. Earlier edits of the text are kept.
  decided(accept, { target, relation } = {}) {
    const { term, definition } = this.decision ?? {};
    const named = target instanceof Row ? { target_item: target.item } : { target_id: target };
    return { item: this.item, accept, relation, ...named, term, definition };
  }
}

function firstOfEachTarget(places) {
  return [...Map.groupBy(places, ({ target }) => target).values()].map(([first]) => first);
}

async function loadRows() {
  const { senses, known, related } = await request("rows");
  rows = senses.map((cells, item) => new Row(asSense(cells), item, known[item]));
  for (const [item, other, relation, confidence] of related) {
    const evidence = `The words of this row point to the row “${rows[other].term}”.`;
    const place = { target: rows[other], relation, confidence, evidence };
    // As in accept, another row comes first if it is more likely right than not.
    rows[item].candidates.splice(confidence > 0.5 ? 0 : 1, 0, place);
  }
  // The new rows need every step, also those that the old rows had seen.
  stepsSeen = 0;
  await sync();
}

// Sends a step, if given one, and applies the new steps of all tabs. Returns whether there were
// any.
async function sync(path = "steps", body, query) {
  const answer = await request(path, { ...query, seen: stepsSeen }, body);
  for (const [time, decisions] of answer.steps) {
    if (decisions.length) steps.set(time, decisions);
    else steps.delete(time);
  }
  stepsSeen += answer.steps.length;
  if (answer.steps.length) replaySteps();
  return answer.steps.length > 0;
}

function replaySteps() {
  const decisions = [...steps.values()].flat();
  const latest = new Map(decisions.map((decision) => [decision.item, decision]));
  const affected = rows.filter((row) => latest.has(row.item) || row.decision || row.taught);
  for (const row of affected) row.setDecision(latest.get(row.item));
  for (const decision of decisions) {
    const row = rows[decision.item];
    if (row.choice && decision === row.decision) teach(row);
  }
}

// Suggests a corrected row's place for the rows similar to it. The place ranks first if the rows'
// similarity exceeds the system's confidence in its own answer, or if two corrections agree on it.
// Otherwise it ranks second.
function teach({ decision, choice: { target, relation }, term }) {
  const evidence = `Ranked again: you chose this place for “${term}”, which is like this row.`;
  decision.similar_items.forEach((item, rank) => {
    const row = rows[item], [own] = row.candidates;
    if (isDecided(row) || row === target) return;
    const isFirst = decision.similarities[rank] > (own?.confidence ?? 0)
      || row.taught?.target === target || own?.target === target;
    const isNews = own?.target !== target || own.relation !== relation;
    row.taught = isNews ? { target, relation, evidence, isFirst, label: `↻ like ${term}` } : undefined;
  });
}

// New candidates are appended, so that each digit key still picks the same candidate.
async function findCandidates(asked) {
  const texts = asked.map(({ item, term, definition }) => [item, term, definition]);
  const { senses, known } = await request("candidates", {}, texts);
  asked.forEach((row, index) => {
    row.candidates.push(...senses[index].at(-1).map(asCandidate).filter(({ target }) => target));
    Object.assign(row, { known: known[index], isRanked: true });
  });
}
