// Turning keys and clicks into actions, with helpers to call the server and to show a notice.

const byId = (id) => document.getElementById(id);
const dialog = document.querySelector("dialog");
const token = new URLSearchParams(location.search).get("token");
const { wordnet } = document.querySelector("main").dataset;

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

// Actions run one after another, so that each of a fast typist's keys applies to the intended row.
let lastAction = Promise.resolve();
function act(action) {
  lastAction = lastAction.then(action).catch((error) => notify(error.message, "wrong"));
}

// The action of each key, by its name in lower case.
const keys = {};
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => act(keys[button.dataset.key]);
}

// Enter accepts the row even if a clicked button has the focus. Only a button that was reached with
// Tab is pressed by Enter, as usual.
let cameByTab = false;
addEventListener("keyup", ({ key }) => (cameByTab ||= key === "Tab" && !dialog.open));
addEventListener("pointerdown", () => (cameByTab = false));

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
