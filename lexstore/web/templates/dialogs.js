// Editing a row, accepting a group of rows, and applying the decisions.

const CHANGES = { added: "added", known: "already there", changed: "changed", withdrawn: "withdrawn" };

// Resolves to whether the person confirmed. Enter does so, and Escape cancels.
function ask(title, content, confirmation) {
  const closing = (value) => () => dialog.close(value);
  const confirm = element("button", { className: "main", onclick: closing("yes") }, confirmation);
  const cancel = element("button", { onclick: closing("") }, "Cancel");
  fill(dialog, element("h2", {}, title), element("div", { className: "content" }, content),
    element("footer", {}, cancel, confirm));
  dialog.returnValue = "";
  dialog.onkeydown = (event) => {
    const boxes = [...dialog.querySelectorAll("[type=checkbox]")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && boxes.length) boxes[boxes.indexOf(event.target) + move]?.focus();
    else if (event.key !== "Enter" || event.isComposing || event.target === cancel) return;
    else if (!event.repeat) confirm.click();
    event.preventDefault();
    event.stopPropagation();
  };
  dialog.showModal();
  (dialog.querySelector("input") ?? confirm).focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

async function askForText(row) {
  const term = element("input", { type: "text", value: row.term });
  const definition = element("textarea", { value: row.definition ?? "", rows: 8 });
  const fields = [element("label", {}, "Term", term), element("label", {}, "Definition", definition)];
  if (!(await ask("Edit", fields, "Save"))) return null;
  return { term: term.value.trim() || row.term, definition: definition.value.trim() };
}

// Resolves to the rows that stay ticked.
async function askForGroup(members, target) {
  const boxes = members.map(() => element("input", { type: "checkbox", checked: true }));
  const lines = members.map((row, place) => element("label", {}, boxes[place], " ", termCell(row)));
  const hint = "Untick the exceptions, with ↓ and Space. They stay undecided.";
  const title = `${counted(members.length)} under ${synset(target).words.join(", ")}`;
  const content = [element("p", { className: "note" }, synset(target).definition, ". ", hint), lines];
  const isConfirmed = await ask(title, content, "Accept the ticked rows");
  return members.filter((_, place) => isConfirmed && boxes[place].checked);
}

async function apply() {
  notify("Working out what will change…");
  const { key, changes } = await request("preview", {}, null);
  await sync();
  const changing = rows.filter(({ item }) => changes[item] in CHANGES);
  const waiting = rows.filter(({ item, place }) => place && !(item in changes));
  const waitingNote = waiting.length > 0 && `Waiting until the row that they are placed at is accepted: ${
    waiting.map((row) => `${row.term} (${synset(row.place.target).name})`).join(", ")}.`;
  if (!changing.length) return notify(`There is nothing new to apply. ${waitingNote || ""}`);
  notify("");
  const tally = Object.entries(Object.groupBy(changing, ({ item }) => CHANGES[changes[item]]))
    .map(([change, group]) => `${counted(group.length)} ${change}`).join(", ");
  const lines = changing.map(({ item, term, place }) => element("tr", {},
    [element("b", {}, term), place && [badge(place), " ", synset(place.target).name], CHANGES[changes[item]]]
      .map((cell) => element("td", {}, cell))));
  const content = [
    waitingNote && element("p", { className: "warning" }, waitingNote),
    element("table", {}, lines),
  ];
  if (!(await ask(`Apply to ${wordnet}: ${tally}`, content, "Apply"))) return;
  notify("Applying…");
  const { acceptance } = await request("apply", {}, key);
  await loadRows();
  start();
  notify(acceptance ? `Applied: ${tally}. “lexstore undo ${acceptance}” takes it back.` : "Nothing changed.");
}
