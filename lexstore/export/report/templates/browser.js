// A searchable, sortable list of the rows of one run at a time.

const ROWS_PER_STEP = 100;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Strings become text nodes, so nothing that a user wrote is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const span = (className, ...children) => element("span", { className }, children);
const normalized = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const percent = (share) => `${Math.round(100 * share)}%`;
const rightOrWrong = (isRight) => (isRight ? span("right", "✓") : span("wrong", "✗"));

function bar(share, label) {
  const fill = element("i");
  fill.style.width = percent(Math.min(Math.max(share, 0), 1));
  return span("measure", span("bar", fill), span("", label));
}

function readRuns(section, asRow) {
  return [...section.querySelectorAll("script[data-run]")].map((script) => ({
    label: script.dataset.run,
    rows: JSON.parse(script.textContent).map(asRow),
  }));
}

// Gives each row `others`: the rows with the same key in the other runs.
function linkRuns(runs, keyOf) {
  const byKey = runs.map((run) => new Map(run.rows.map((row) => [keyOf(row), row])));
  for (const run of runs) {
    for (const row of run.rows) {
      row.others = runs
        .map((other, place) => ({ run: other, row: other !== run && byKey[place].get(keyOf(row)) }))
        .filter((other) => other.row);
    }
  }
}

// Rows with no value come last in either direction.
function sorted(rows, column, direction) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  return rows
    .map((row) => [column.value(row), row])
    .sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : direction * compare(a, b)))
    .map(([, row]) => row);
}

function browse(section, runs, { columnsOf, filters, searchedText, onSelect }) {
  const [picker, search, filterButtons, list, head, body, status] =
    ["select", "input", ".filters", ".list", "thead", "tbody", ".status"]
      .map((selector) => section.querySelector(selector));
  let run, columns, ordered, shown, filter = "All", order = null;

  function showRun() {
    run = runs[picker.selectedIndex];
    columns = columnsOf(run);
    if (!run.rows.some(filters[filter] ?? Boolean)) filter = "All";
    sort();
  }

  function sort() {
    head.replaceChildren(element("tr", {}, columns.map(heading)));
    const column = order && columns[order.place];
    ordered = column ? sorted(run.rows, column, order.direction) : run.rows;
    applyFilters();
  }

  function heading(column, place) {
    const direction = order?.place === place ? order.direction : 0;
    const onclick = () => {
      order = { place, direction: -direction || (column.numeric ? -1 : 1) };
      sort();
      head.querySelectorAll("button")[place].focus();
    };
    const ariaSort = ["descending", "none", "ascending"][direction + 1];
    const button = element("button", { onclick }, column.title);
    return element("th", { className: column.className ?? "", ariaSort }, button);
  }

  function applyFilters() {
    const words = normalized(search.value).split(/\s+/).filter(Boolean);
    const found = ordered.filter((row) =>
      words.every((word) => (row.text ??= normalized(searchedText(row))).includes(word)));
    const offered = Object.entries({ All: Boolean, ...filters })
      .filter(([, test]) => run.rows.some(test));
    filterButtons.replaceChildren(...offered.map(([name, test], place) => {
      const onclick = () => {
        filter = name;
        applyFilters();
        filterButtons.children[place].focus();
      };
      const count = span("", found.filter(test).length.toLocaleString("en"));
      return element("button", { ariaPressed: name === filter, onclick }, name, " ", count);
    }));
    shown = found.filter(filters[filter] ?? Boolean);
    body.replaceChildren();
    list.scrollTop = 0;
    drawMoreRows();
    select(body.firstChild);
  }

  function drawMoreRows() {
    const start = body.children.length;
    body.append(...shown.slice(start, start + ROWS_PER_STEP).map((row) =>
      element("tr", { tabIndex: -1 }, columns.map((column) =>
        element("td", { className: column.className ?? "" }, column.cell(row))))));
    const [listed, total] = [body.children.length, shown.length].map((n) => n.toLocaleString("en"));
    status.textContent = shown.length ? `${listed} of ${total}` : "Nothing matches.";
  }

  function select(line) {
    if (!onSelect) return;
    const before = body.querySelector("[aria-current]");
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    if (line) Object.assign(line, { ariaCurrent: true, tabIndex: 0 });
    onSelect(line && shown[line.sectionRowIndex], run);
  }

  picker.onchange = showRun;
  search.oninput = applyFilters;
  body.onclick = (event) => select(event.target.closest("tr"));
  body.onkeydown = (event) => {
    const line = event.target.closest("tr");
    const next = { ArrowDown: line.nextSibling, ArrowUp: line.previousSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    select(next);
    next.focus();
  };
  list.onscroll = () => {
    if (list.scrollHeight - list.scrollTop < 3 * list.clientHeight) drawMoreRows();
  };
  showRun();
}
