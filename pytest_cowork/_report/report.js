// The task table. Its state is the address's fragment, as in #tasks?outcome=failed&sort=domain.
"use strict";

const PAGE = 50;
const MARKS = 10;

const { runs, signs, rows } = JSON.parse(document.getElementById("data").textContent);
const filters = [...document.querySelectorAll("#filters [name]")];
const sorters = [...document.querySelectorAll("[data-sort]")];
const [body, previous, next, shown] = ["rows", "previous", "next", "shown"].map((id) =>
  document.getElementById(id),
);
let state = new URLSearchParams();
let page = 1;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function hasOutcome(row, outcome) {
  const statuses = row.cells.flatMap((cell) => cell.episodes.map(([, status]) => status));
  const rates = row.cells.map((cell) => cell.rate).filter((rate) => rate !== null);
  if (outcome === "differs") return new Set(rates).size > 1;
  if (outcome === "passed") return statuses.every((status) => status === "passed");
  return statuses.includes(outcome);
}

function matches(row) {
  const text = `${row.task} ${row.words}`.toLowerCase();
  const words = (state.get("q") ?? "").toLowerCase().split(/\s+/);
  return (
    words.every((word) => text.includes(word)) &&
    ["domain", "lang"].every((name) => !state.get(name) || state.get(name) === row[name]) &&
    (!state.get("outcome") || hasOutcome(row, state.get("outcome")))
  );
}

function sortKey() {
  const key = state.get("sort");
  return sorters.some((sorter) => sorter.dataset.sort === key) ? key : "task";
}

// What was not graded has no rate, and comes last in either direction.
function ordering() {
  const key = sortKey();
  const sign = state.has("descending") ? -1 : 1;
  const at = runs.findIndex((run) => key === `run:${run}`);
  if (at < 0) return (a, b) => sign * ((a[key] > b[key]) - (a[key] < b[key]));
  return ({ cells: { [at]: a } }, { cells: { [at]: b } }) =>
    (a.rate === null) - (b.rate === null) || sign * (a.rate - b.rate || a.score - b.score);
}

function drawMark(folder, [name, status, saved]) {
  const title = `${name}: ${status}`;
  const properties = { className: `episode ${status}`, title, ariaLabel: title };
  return saved
    ? element("a", { ...properties, href: `${folder}/${name}.html` }, signs[status])
    : element("span", { ...properties, role: "img" }, signs[status]);
}

// Where not all marks fit, those that did not pass come first.
function drawCell(row, cell, at) {
  const folder = `episodes/${runs[at]}/${row.slug}`;
  const waiting = [...cell.episodes];
  if (waiting.length > MARKS) waiting.sort((a, b) => (a[1] === "passed") - (b[1] === "passed"));
  const more = element("button", { type: "button" });
  const marks = element("div", { className: "marks" }, more);
  const reveal = (count) => {
    const drawn = waiting.splice(0, count).map((episode) => drawMark(folder, episode));
    more.before(...drawn);
    more.textContent = `${waiting.length} more`;
    if (!waiting.length) more.remove();
    return drawn;
  };
  more.addEventListener("click", () => reveal(10 * MARKS)[0].focus());
  reveal(MARKS);
  return element("td", {}, marks, element("small", {}, cell.summary));
}

function drawRow(row) {
  return element(
    "tr",
    {},
    element("th", { scope: "row", title: row.words }, row.task),
    element("td", {}, row.domain),
    element("td", {}, row.lang),
    ...row.cells.map((cell, at) => drawCell(row, cell, at)),
  );
}

function draw() {
  const chosen = rows.filter(matches).sort(ordering());
  const pages = Math.max(1, Math.ceil(chosen.length / PAGE));
  page = Math.min(pages, Math.max(1, Number.parseInt(state.get("page"), 10) || 1));
  const first = (page - 1) * PAGE;
  const visible = chosen.slice(first, first + PAGE);
  body.replaceChildren(...visible.map(drawRow));
  shown.textContent = visible.length
    ? `${first + 1} to ${first + visible.length} of ${chosen.length}`
    : "No task matches.";
  previous.ariaDisabled = page === 1;
  next.ariaDisabled = page === pages;
  const direction = state.has("descending") ? "descending" : "ascending";
  for (const sorter of sorters) {
    sorter.parentElement.ariaSort = sorter.dataset.sort === sortKey() ? direction : null;
  }
}

function change(changes) {
  for (const [name, value] of Object.entries({ page: "", ...changes })) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  history.replaceState(null, "", `#tasks?${state}`);
  draw();
}

function follow() {
  const query = location.hash.match(/^#tasks\?(.*)/);
  if (query) state = new URLSearchParams(query[1]);
  for (const filter of filters) filter.value = state.get(filter.name) ?? "";
  draw();
  if (query) document.getElementById("tasks").scrollIntoView();
}

for (const filter of filters) {
  filter.addEventListener("input", () => change({ [filter.name]: filter.value }));
}
for (const sorter of sorters) {
  sorter.addEventListener("click", () => {
    const reverse = sorter.parentElement.ariaSort === "ascending";
    change({ sort: sorter.dataset.sort, descending: reverse && "1" });
  });
}
previous.addEventListener("click", () => change({ page: page - 1 }));
next.addEventListener("click", () => change({ page: page + 1 }));
addEventListener("hashchange", follow);
follow();
