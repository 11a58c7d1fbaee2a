// Choosing a place: among the candidates, by going up and down the tree, or by searching.

const NUMBERED_PLACES = 9;
const byId = (id) => document.getElementById(id);
const dialog = document.querySelector("dialog");
const token = new URLSearchParams(location.search).get("token");

async function request(path, query, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${path}?${new URLSearchParams({ ...query, token })}`, options)
    .catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("The app has stopped, and earlier decisions are saved. Start lexstore review again.");
  }
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  addSynsets(answer.synsets);
  return answer;
}

function notify(text, className = "") {
  Object.assign(byId("notice"), { textContent: text, className });
}

// Each action waits for those before it, so that a fast typist's keys meet the row they are for.
let lastAction = Promise.resolve();
function act(action) {
  lastAction = lastAction.then(action).catch((error) => notify(error.message, "wrong"));
}

const picker = {
  // The review replaces these. They turn what a search or a move finds into places for its row.
  placeAt: (target) => ({ target }),
  arranged: (ids, text) => ids,
  onShow: () => {},

  open(candidates, title, row) {
    Object.assign(this, { candidates, home: title, row, cameFrom: [] });
    if (document.activeElement !== byId("search")) byId("search").value = "";
    this.list(candidates, title);
    byId("tree").scrollTop = 0;
  },

  list(places, title, chosen = places[0]) {
    Object.assign(this, { places, title });
    fill(byId("places"), heading(title, places.map((place, rank) => this.button(place, rank))));
    byId("places").scrollTop = 0;
    this.choose(chosen);
  },

  button(place, rank) {
    const { words, pos } = synset(place.target);
    const isOtherPos = pos !== (this.row?.pos ?? "n");
    const title = [
      element("kbd", {}, rank < NUMBERED_PLACES && rank + 1), " ",
      this.row && [badge(place), " "],
      element("b", {}, words.join(", ")), " ",
      span("faint", place.target.asSynset ? "another row" : isOtherPos && PARTS_OF_SPEECH[pos]),
    ];
    const measure = place.label ? span("badge", place.label)
      : typeof place.confidence === "number" && bar(place.confidence, percent(place.confidence));
    const properties = {
      onclick: () => act(() => this.choose(place)),
      ondblclick: () => act(keys.enter),
    };
    return option(place, title, measure, properties);
  },

  choose(place) {
    this.chosen = place;
    const frame = byId("places");
    frame.querySelectorAll("button").forEach((button, rank) => {
      button.ariaPressed = this.places[rank] === place;
      if (this.places[rank] !== place || rank === 0) return;
      const lowest = button.offsetTop + button.offsetHeight - frame.clientHeight;
      frame.scrollTop = Math.min(Math.max(frame.scrollTop, lowest), button.offsetTop);
    });
    const onPick = (target) => act(() => this.listTargets([target], "Broader"));
    const { name, category } = place ? synset(place.target) : {};
    fill(byId("tree"), place && [
      heading([name, category && span("", ` · ${category}`)], tree(this.row, place, onPick)),
      place.evidence && element("p", { className: "evidence" }, place.evidence),
    ]);
    this.onShow();
  },

  move(steps) {
    this.choose(this.places[this.places.indexOf(this.chosen) + steps] ?? this.chosen);
  },

  listTargets(targets, title, chosen) {
    const places = targets.map((target) => this.placeAt(target));
    this.list(places, title, places.find(({ target }) => target === chosen));
  },

  up() {
    const { parents, words } = synset(this.chosen.target);
    if (!parents.length) return notify(`Nothing is above ${words[0]}.`);
    this.cameFrom.push(this.chosen.target);
    this.listTargets(parents, `Above ${words[0]}`);
  },

  async down() {
    const { target } = this.chosen;
    const ids = target.asSynset ? [] : (await request("children", { id: target })).ids;
    const [word] = synset(target).words;
    if (!ids.length) return notify(`Nothing is below ${word}.`);
    this.listTargets(ids, `Below ${word}`, this.cameFrom.pop());
  },

  async search(text) {
    if (!text.trim()) return this.list(this.candidates, this.home);
    const found = this.arranged((await request("search", { text })).ids, text);
    this.listTargets(found, found.length ? `Found for “${text}”` : `Nothing is found for “${text}”`);
  },
};

const keys = {
  arrowup: () => picker.move(-1),
  arrowdown: () => picker.move(1),
  arrowleft: () => picker.chosen && picker.up(),
  arrowright: () => picker.chosen && picker.down(),
  escape: () => picker.open(picker.candidates, picker.home, picker.row),
};
for (let digit = 1; digit <= NUMBERED_PLACES; digit++) {
  keys[digit] = () => picker.choose(picker.places[digit - 1]);
}

// Of the searches that pile up while someone types, only the last is made.
byId("search").oninput = ({ target: box }) => {
  const text = box.value;
  act(() => text === box.value && picker.search(text));
};

addEventListener("keydown", (event) => {
  const { target } = event, key = event.key.toLowerCase();
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isTyping = target.matches("input");
  const isPressing = ["enter", " "].includes(key) && target.matches("a, button") && cameByTab;
  if (isTyping && ["enter", "escape"].includes(key)) target.blur();
  if (isPressing || (isTyping && !["arrowup", "arrowdown", "escape"].includes(key))) return;
  if (key === "/") byId("search").select();
  if (key === "/" || key in keys) event.preventDefault();
  // A key that is held down must not decide rows unseen.
  if (key in keys && (!event.repeat || key.startsWith("arrow"))) act(keys[key]);
});

// After a click on a button Enter still accepts. After Tab it presses the button, as usual.
let cameByTab = false;
addEventListener("keyup", ({ key }) => (cameByTab ||= key === "Tab" && !dialog.open));
addEventListener("pointerdown", () => (cameByTab = false));
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => act(keys[button.dataset.key]);
}
