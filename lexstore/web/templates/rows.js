// The run's rows, and what the steps so far have made of them.

const ROWS_RANKED_AHEAD = 24;
const steps = new Map();
let rows, stepsSeen = 0;

class Row {
  constructor(cells, item, known) {
    const sense = asSense(cells);
    Object.assign(this, sense, { item, known, placed: sense });
    this.candidates = sense.candidates.filter(({ target }) => target);
    this.setText(sense);
  }

  setText({ term, definition }) {
    if (this.text && term === this.term && definition === this.definition) return;
    const text = normalized(`${term} ${definition ?? ""}`);
    Object.assign(this, { term, definition, text, form: normalized(term), isRanked: false });
  }

  get status() {
    return this.decision?.accept ?? null;
  }

  // The person's choice, else that for a similar row, else the system's.
  get proposal() {
    return this.place ?? (this.taught?.isFirst ? this.taught : this.candidates[0]);
  }

  get places() {
    const all = [this.proposal, this.taught, ...this.candidates].filter(Boolean);
    const isFirst = (place, rank) => all.findIndex(({ target }) => target === place.target) === rank;
    return all.filter(isFirst).slice(0, NUMBERED_PLACES).map((place) => ({ ...place }));
  }

  asSynset() {
    const { term, pos, proposal } = this;
    const parents = proposal ? [proposal.target] : [];
    return { name: term, words: [term], definition: this.definition ?? "", pos, parents, children: [] };
  }

  // Whether this row is the target, or has been placed somewhere above it.
  isAbove(target) {
    const path = new Set();
    for (; target && !path.has(target); target = target.place?.target) path.add(target);
    return path.has(this);
  }

  // As the server takes it. Edits of the text stay.
  decided(accept, place) {
    const { term, definition } = this.decision ?? {};
    const target = place?.target.asSynset ? { target_item: place.target.item } : { target_id: place?.target };
    return { item: this.item, accept, relation: place?.relation, ...target, term, definition };
  }
}

async function loadRows() {
  const { senses, known, related } = await request("rows");
  rows = senses.map((cells, item) => new Row(cells, item, known[item]));
  for (const [item, other, relation, confidence] of related) {
    const { candidates } = rows[item];
    const evidence = `The words of this row point to the row “${rows[other].term}”.`;
    // As in accept, another row comes first if it is more likely right than not.
    candidates.splice(confidence > 0.5 ? 0 : 1, 0, { target: rows[other], relation, confidence, evidence });
  }
  await sync();
}

// Sends a step, if given one, and takes in those of all tabs. Says whether there were any.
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
  for (const row of rows) row.decision = row.place = row.taught = undefined;
  const decisions = [...steps.values()].flat();
  for (const decision of decisions) rows[decision.item].decision = decision;
  for (const row of rows) {
    const { term, definition, relation, target_id, target_item } = row.decision ?? {};
    row.setText({ term: term ?? row.placed.term, definition: definition ?? row.placed.definition });
    if (relation) row.place = { target: target_id ?? rows[target_item], relation, label: "your choice" };
  }
  for (const decision of decisions) {
    const row = rows[decision.item];
    if (row.place && decision === row.decision) teach(row);
  }
}

// One correction puts its place first only for rows that are more like it than the system is sure
// of its own answer, and second for the others. Two that agree put it first.
function teach({ decision, place: { target, relation }, term }) {
  const evidence = `Ranked again: you chose this place for “${term}”, which is like this row.`;
  decision.similar_items.forEach((item, rank) => {
    const row = rows[item], [own] = row.candidates;
    if (row.status === "yes" || row.status === "no" || row === target) return;
    const isFirst = decision.similarities[rank] > (own?.confidence ?? 0)
      || row.taught?.target === target || own?.target === target;
    const isNews = own?.target !== target || own.relation !== relation;
    row.taught = isNews ? { target, relation, evidence, isFirst, label: `↻ like ${term}` } : undefined;
  });
}

// A run may have saved one candidate for each row. The rest are found a little before they are due.
// They only ever join the end of the list, so that a digit keeps its meaning.
let isRanking = false;
async function rankAhead(upcoming, onRanked) {
  const due = upcoming(ROWS_RANKED_AHEAD).filter((row) => !row.isRanked);
  if (isRanking || !upcoming(ROWS_RANKED_AHEAD / 2).includes(due[0])) return;
  // The row in view should not wait for many others.
  const asked = due[0] === upcoming(1)[0] ? due.slice(0, 3) : due;
  const texts = asked.map(({ item, term, definition }) => [item, term, definition]);
  isRanking = true;
  const answer = await request("candidates", {}, texts).finally(() => (isRanking = false));
  asked.forEach((row, place) => {
    row.candidates.push(...answer.candidates[place].map(asCandidate).filter(({ target }) => target));
    row.known = answer.known[place];
    row.isRanked = true;
  });
  onRanked(asked);
  await rankAhead(upcoming, onRanked);
}
