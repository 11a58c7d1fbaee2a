// A searchable, sortable list that draws only the rows near those in view.

const ROWS_PER_STEP = 100;
const ROWS_ABOVE_CHOSEN = 30;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Strings become text nodes, so nothing that a user wrote is ever read as markup.
function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const span = (className, ...children) => element("span", { className }, children);
const normalized = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (number) => number.toLocaleString("en");

function bar(share, label) {
  const filled = element("i");
  filled.style.width = percent(Math.min(Math.max(share, 0), 1));
  return span("measure", span("bar", filled), span("", label));
}

// Each typed word must start a word of a row's `text`, or be a whole word of its `hiddenText`.
// Scripts without capitals may have no spaces either, so there a word may start anywhere.
function matcher(typed) {
  const patterns = normalized(typed).split(/\s+/).filter(Boolean).map((word) => {
    const escaped = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    const start = /^[\p{Ll}\p{N}]/u.test(word) ? `${escaped}(?<![\\p{Ll}\\p{N}]${escaped})` : escaped;
    return [new RegExp(start, "u"), new RegExp(`${start}(?![\\p{Ll}\\p{N}])`, "u")];
  });
  return ({ text, hiddenText = "" }) =>
    patterns.every(([start, whole]) => start.test(text) || whole.test(hiddenText));
}

// Rows with no value come last in either direction.
function sorted(rows, column, direction) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  return rows
    .map((row) => [column.value(row), row])
    .sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : direction * compare(a, b)))
    .map(([, row]) => row);
}

// `shown` has the rows that pass the search and the filter, and `chosen` is the one selected.
class List {
  filter = "All";
  order = null;

  constructor(section, { filters, onSelect }) {
    Object.assign(this, { filters: { All: Boolean, ...filters }, onSelect });
    [this.search, this.buttons, this.frame, this.head, this.body, this.status] =
      ["input", ".filters", ".list", "thead", "tbody", ".status"]
        .map((selector) => section.querySelector(selector));
    this.search.oninput = () => this.applyFilters();
    this.body.onclick = ({ target }) =>
      this.select(this.shown[this.first + target.closest("tr").sectionRowIndex]);
    this.frame.onscroll = () => this.drawNearRows();
    addEventListener("beforeprint", () => this.draw(0, Infinity));
    addEventListener("afterprint", () => this.redraw());
  }

  show(rows, columns) {
    Object.assign(this, { rows, columns });
    if (!rows.some(this.filters[this.filter])) this.filter = "All";
    this.sort();
  }

  sort() {
    const { columns, order } = this;
    fill(this.head, element("tr", {}, columns.map((column, place) => this.heading(column, place))));
    const column = order && columns[order.place];
    this.ordered = column ? sorted(this.rows, column, order.direction) : this.rows;
    this.applyFilters();
  }

  heading(column, place) {
    const direction = this.order?.place === place ? this.order.direction : 0;
    const onclick = () => {
      this.order = { place, direction: -direction || (column.numeric ? -1 : 1) };
      this.sort();
      this.head.querySelectorAll("button")[place].focus();
    };
    const ariaSort = ["descending", "none", "ascending"][direction + 1];
    const button = element("button", { onclick }, column.title);
    return element("th", { className: column.className ?? "", ariaSort }, button);
  }

  applyFilters(filter = this.filter) {
    this.filter = filter;
    this.found = this.ordered.filter(matcher(this.search.value));
    this.shown = this.found.filter(this.filters[filter]);
    this.drawFilters();
    this.draw(0, ROWS_PER_STEP);
    this.frame.scrollTop = 0;
    this.select(this.shown[0]);
  }

  drawFilters() {
    const offered = Object.entries(this.filters)
      .filter(([name, test]) => name === this.filter || this.rows.some(test));
    fill(this.buttons, offered.map(([name, test]) => {
      const onclick = () => {
        this.applyFilters(name);
        this.buttons.querySelector("[aria-pressed=true]").focus();
      };
      const count = span("", counted(this.found.filter(test).length));
      return element("button", { ariaPressed: name === this.filter, onclick }, name, " ", count);
    }));
  }

  lines(start, end) {
    return this.shown.slice(start, end).map((row) =>
      element("tr", { ariaCurrent: row === this.chosen || null }, this.columns.map((column) =>
        element("td", { className: column.className ?? "" }, column.cell(row)))));
  }

  draw(first, count) {
    this.first = first;
    this.body.replaceChildren();
    for (const line of this.lines(first, first + count)) this.body.append(line);
    this.drawStatus();
  }

  drawStatus() {
    const drawn = `${counted(this.first + this.body.children.length)} of ${counted(this.shown.length)}`;
    this.status.textContent = this.shown.length ? drawn : "Nothing matches.";
  }

  drawNearRows() {
    const { frame, body, first } = this;
    const end = first + body.children.length;
    if (frame.scrollHeight - frame.scrollTop < 2 * frame.clientHeight) {
      body.append(...this.lines(end, end + ROWS_PER_STEP));
    } else if (first > 0 && frame.scrollTop < frame.clientHeight / 2) {
      const fromBottom = frame.scrollHeight - frame.scrollTop;
      this.first = Math.max(first - ROWS_PER_STEP, 0);
      body.prepend(...this.lines(this.first, first));
      frame.scrollTop = frame.scrollHeight - fromBottom;
    }
    this.drawStatus();
  }

  // After rows have changed. They keep their places, even if they no longer pass the filter.
  redraw() {
    const place = this.shown.indexOf(this.chosen);
    this.drawFilters();
    this.draw(Math.max(place - ROWS_ABOVE_CHOSEN, 0), 2 * ROWS_ABOVE_CHOSEN);
    const line = this.body.children[place - this.first];
    if (line) this.frame.scrollTop = line.offsetTop - this.frame.clientHeight / 3;
  }

  select(row) {
    if (!this.onSelect) return;
    this.chosen = row;
    this.body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.body.children[this.shown.indexOf(row) - this.first];
    if (line) {
      line.ariaCurrent = true;
      const lowest = line.offsetTop + line.offsetHeight - this.frame.clientHeight;
      const highest = line.offsetTop - this.head.offsetHeight;
      this.frame.scrollTop = Math.min(Math.max(this.frame.scrollTop, lowest), highest);
    } else {
      this.redraw();
    }
    this.onSelect(row);
  }

  move(rows) {
    this.select(this.shown[this.shown.indexOf(this.chosen) + rows] ?? this.chosen);
  }
}
