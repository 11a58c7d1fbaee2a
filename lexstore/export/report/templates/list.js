// A searchable, sortable list that draws only the rows near those in view.

const ROWS_PER_STEP = 100;
const ROWS_ABOVE_CHOSEN = 30;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Strings become text nodes, so nothing that a user wrote is ever read as markup.
function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const element = (tag, properties, ...children) =>
  fill(Object.assign(document.createElement(tag), properties), children);
const span = (className, ...children) => element("span", { className }, children);
const normalized = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (number) => number.toLocaleString("en");

function bar(share, label = percent(share)) {
  const filled = element("i", { style: `width: ${percent(Math.max(share, 0))}` });
  return span("measure", span("bar", filled), span("", label));
}

// Unlike scrollIntoView, this moves the frame alone and never the page.
function reveal(frame, node, headingHeight) {
  const lowest = node.offsetTop + node.offsetHeight - frame.clientHeight;
  frame.scrollTop = Math.min(Math.max(frame.scrollTop, lowest), node.offsetTop - headingHeight);
}

// Each typed word must start a word of a row's `text`, or be a whole word of its `hiddenText`.
// Writing systems without case, such as Chinese, may have no spaces, so those words match anywhere.
function matcher(typed) {
  const patterns = normalized(typed).split(/\s+/).filter(Boolean).map((word) => {
    const escaped = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    const start = /^[\p{Ll}\p{N}]/u.test(word) ? `${escaped}(?<![\\p{Ll}\\p{N}]${escaped})` : escaped;
    return [new RegExp(start, "u"), new RegExp(`${start}(?![\\p{Ll}\\p{N}])`, "u")];
  });
  return ({ text, hiddenText = "" }) =>
    patterns.every(([start, whole]) => start.test(text) || whole.test(hiddenText));
}

// Numbers start with the highest, and a second click reverses the order.
function toggleSort(headings, heading, isNumeric) {
  const descends = heading.ariaSort ? heading.ariaSort === "ascending" : isNumeric;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = descends ? "descending" : "ascending";
}

// By default, a heading's class names the property that it sorts by. Rows without a value come last
// either way.
function sorted(rows, { className, ariaSort }, valueOf = (row) => row[className]) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const direction = ariaSort === "ascending" ? 1 : -1;
  return rows
    .map((row) => [valueOf(row), row])
    .sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : direction * compare(a, b)))
    .map(([, row]) => row);
}

// `cellsOf` gives a row's cells by the classes of their headings. `shown` has the rows that pass
// the search and the filter, and `chosen` is the one selected.
class List {
  filter = "All";

  constructor(section, { cellsOf, filters, onSelect }) {
    Object.assign(this, { cellsOf, filters: { All: Boolean, ...filters }, onSelect });
    [this.search, this.buttons, this.frame, this.body, this.status] =
      ["input", ".filters", ".list", "tbody", ".status"]
        .map((selector) => section.querySelector(selector));
    this.headings = [...section.querySelectorAll("th")];
    for (const heading of this.headings) heading.onclick = () => this.sortBy(heading);
    this.search.oninput = () => this.applyFilter(this.filter);
    this.body.onclick = ({ target }) =>
      this.select(this.shown[this.first + target.closest("tr").sectionRowIndex]);
    this.frame.onscroll = () => this.drawNearRows();
    addEventListener("beforeprint", () => this.draw(0, Infinity));
    addEventListener("afterprint", () => this.redraw());
  }

  show(rows) {
    const heading = this.headings.find(({ ariaSort }) => ariaSort);
    this.rows = rows;
    this.ordered = heading ? sorted(rows, heading) : rows;
    this.applyFilter(rows.some(this.filters[this.filter]) ? this.filter : "All");
  }

  sortBy(heading) {
    const isNumeric = this.rows.some((row) => typeof row[heading.className] === "number");
    toggleSort(this.headings, heading, isNumeric);
    this.show(this.rows);
  }

  applyFilter(name) {
    this.filter = name;
    this.found = this.ordered.filter(matcher(this.search.value));
    this.shown = this.found.filter(this.filters[name]);
    this.drawFilters();
    this.draw(0, ROWS_PER_STEP);
    this.select(this.shown[0]);
  }

  drawFilters() {
    const offered = Object.entries(this.filters)
      .filter(([name, test]) => name === this.filter || this.rows.some(test));
    fill(this.buttons, offered.map(([name, test]) => {
      const onclick = () => {
        this.applyFilter(name);
        this.buttons.querySelector("[aria-pressed=true]").focus();
      };
      const count = span("", counted(this.found.filter(test).length));
      return element("button", { ariaPressed: name === this.filter, onclick }, name, " ", count);
    }));
  }

  lines(start, end) {
    const columns = this.headings.filter(({ hidden }) => !hidden);
    return this.shown.slice(start, end).map((row) => {
      const cells = this.cellsOf(row);
      return element("tr", { ariaCurrent: row === this.chosen || null },
        columns.map(({ className }) => element("td", { className }, cells[className])));
    });
  }

  draw(first, count) {
    this.first = first;
    this.body.replaceChildren();
    for (const line of this.lines(first, first + count)) this.body.append(line);
    this.frame.scrollTop = 0;
    this.drawStatus();
  }

  drawStatus() {
    const drawn = `${counted(this.first + this.body.children.length)} of ${counted(this.shown.length)}`;
    this.status.textContent = this.shown.length ? drawn : "Nothing matches.";
  }

  drawNearRows() {
    const { frame, body, first } = this;
    const end = first + body.children.length, fromBottom = frame.scrollHeight - frame.scrollTop;
    if (fromBottom < 2 * frame.clientHeight) {
      body.append(...this.lines(end, end + ROWS_PER_STEP));
    } else if (first > 0 && frame.scrollTop < frame.clientHeight / 2) {
      this.first = Math.max(first - ROWS_PER_STEP, 0);
      body.prepend(...this.lines(this.first, first));
      frame.scrollTop = frame.scrollHeight - fromBottom;
    }
    this.drawStatus();
  }

  // Call this after rows have changed. They stay listed, even if they no longer pass the filter.
  redraw() {
    const index = this.shown.indexOf(this.chosen);
    this.drawFilters();
    this.draw(Math.max(index - ROWS_ABOVE_CHOSEN, 0), 2 * ROWS_ABOVE_CHOSEN);
    const line = this.body.children[index - this.first];
    if (line) this.frame.scrollTop = line.offsetTop - this.frame.clientHeight / 3;
  }

  select(row) {
    if (!this.onSelect) return;
    this.chosen = row;
    this.body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.body.children[this.shown.indexOf(row) - this.first];
    if (line) {
      line.ariaCurrent = true;
      reveal(this.frame, line, this.headings[0].offsetHeight);
    } else {
      this.redraw();
    }
    this.onSelect(row);
  }

  move(rows) {
    this.select(this.shown[this.shown.indexOf(this.chosen) + rows] ?? this.chosen);
  }
}
