// Editing a row, accepting a group of rows, and applying the decisions.

const CHANGES = { added: "added", known: "already there", changed: "changed", withdrawn: "withdrawn" };
const confirmButton = dialog.querySelector(".main");

// Resolves to whether the person confirmed. Enter does so, and Escape cancels.
function ask(title, content, confirmation) {
  fill(dialog.querySelector("h2"), title);
  fill(dialog.querySelector(".content"), content);
  fill(confirmButton, confirmation);
  dialog.returnValue = "";
  dialog.showModal();
  dialog.querySelector("input, .main").focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

dialog.onkeydown = (event) => {
  const boxes = [...dialog.querySelectorAll("[type=checkbox]")];
  const move = boxes.length && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const confirms = event.key === "Enter" && !event.isComposing && !event.target.matches(".cancel");
  event.stopPropagation();
  if (move || confirms) event.preventDefault();
  if (move) boxes[boxes.indexOf(event.target) + move]?.focus();
  if (confirms && !event.repeat) confirmButton.click();
};

async function askForText(row) {
  const term = element("input", { type: "text", value: row.term });
  const definition = element("textarea", { value: row.definition ?? "", rows: 8 });
  const fields = [element("label", {}, "Term", term), element("label", {}, "Definition", definition)];
  if (!(await ask("Edit", fields, "Save"))) return null;
  return { term: term.value.trim() || row.term, definition: definition.value.trim() };
}

// Resolves to the rows that stay ticked.
async function askForGroup(members, { words, definition }) {
  const boxes = members.map(() => element("input", { type: "checkbox", checked: true }));
  const content = [
    paragraph("note", definition, ". Untick the exceptions, with ↓ and Space. They stay undecided."),
    members.map((row, index) => element("label", {}, boxes[index], " ", termCell(row))),
  ];
  const title = `${counted(members.length)} under ${words.join(", ")}`;
  const isConfirmed = await ask(title, content, "Accept the ticked rows");
  return members.filter((_, index) => isConfirmed && boxes[index].checked);
}

async function apply() {
  notify("Working out what will change…");
  const { key, changes } = await request("preview", {}, null);
  await sync();
  const changeOf = ({ item }) => CHANGES[changes[item]], changing = rows.filter(changeOf);
  const waiting = rows.filter(({ item, choice }) => choice && !(item in changes))
    .map(({ term, choice }) => `${term} (${nameOf(choice)})`).join(", ");
  const waitingNote = waiting && `Waiting until the row that they are placed at is accepted: ${waiting}.`;
  if (!changing.length) return notify(`There is nothing new to apply. ${waitingNote}`);
  notify("");
  const tally = Object.entries(Object.groupBy(changing, changeOf))
    .map(([change, group]) => `${counted(group.length)} ${change}`).join(", ");
  const lines = changing.map((row) => element("tr", {},
    element("td", {}, element("b", {}, row.term)),
    element("td", {}, row.choice && [badge(row.choice), " ", synset(row.choice.target).name]),
    element("td", {}, changeOf(row))));
  const content = [waitingNote && paragraph("warning", waitingNote), element("table", {}, lines)];
  if (!(await ask(`Apply to ${wordnet}: ${tally}`, content, "Apply"))) return;
  notify("Applying…");
  const { undo } = await request("apply", {}, key);
  await start();
  notify(undo ? `Applied: ${tally}. “${undo}” takes it back.` : "Nothing changed.");
}
