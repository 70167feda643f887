// Search, folding and highlighting. Without this script the page shows everything, and still opens and closes.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.getElementById("search");
const least = document.getElementById("least");
const graph = document.querySelector(".graph");
const MOST_OPENED_BY_SEARCH = 12;

const lists = all("[data-fold]").map((card) => {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "more" });
  const list = { rows: all("[data-name]", card), limit: Number(card.dataset.fold), unfolded: false, button, card };
  button.addEventListener("click", () => {
    list.unfolded = !list.unfolded;
    update();
    if (!list.unfolded) button.scrollIntoView({ block: "nearest" });
  });
  card.append(button);
  return list;
});

function matches(text) {
  const lower = text.toLowerCase();
  return search.value.toLowerCase().split(/\s+/).every((word) => lower.includes(word));
}

// A table of the heat map matches through its columns, and shows only those that do.
function filterRow(row) {
  const floor = Number(least?.value ?? 0);
  const columns = all("[data-column]", row);
  for (const column of columns) {
    column.hidden = !matches(`${row.dataset.name}.${column.dataset.column}`) || Number(column.dataset.score) < floor;
  }
  return columns.length ? columns.some((column) => !column.hidden) : matches(row.dataset.name);
}

function update() {
  for (const list of lists) {
    list.found = list.rows.filter(filterRow);
    const isLong = list.found.length > list.limit + 2;
    const shown = new Set(isLong && !list.unfolded ? list.found.slice(0, list.limit) : list.found);
    for (const row of list.rows) row.hidden = !shown.has(row);
    list.card.hidden = !shown.size;
    list.button.hidden = !isLong;
    list.button.textContent = list.unfolded ? "Show fewer" : `Show all ${list.found.length.toLocaleString("en")}`;
  }
  for (const section of all("section")) {
    const cards = all("[data-fold]", section);
    section.querySelector(".no-match").hidden = !cards.length || cards.some((card) => !card.hidden);
  }
}

function highlight(nodes) {
  const names = new Set(nodes.map((node) => node.dataset.table));
  const near = new Set(names);
  for (const edge of all(".edge")) {
    const { from, to } = edge.dataset;
    if (edge.classList.toggle("lit", names.has(from) || names.has(to))) near.add(from).add(to);
  }
  for (const node of all(".node")) node.classList.toggle("lit", near.has(node.dataset.table));
  graph.classList.toggle("focused", names.size > 0);
}

const soughtNodes = () => (search.value.trim() ? all(".node").filter((node) => matches(node.dataset.table)) : []);

function centre(node) {
  const [box, frame] = [node.getBoundingClientRect(), graph.getBoundingClientRect()];
  graph.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

function applyFilters() {
  update();
  const tables = lists.find((list) => list.card.matches(".heat"))?.found ?? [];
  if (search.value.trim() && tables.length <= MOST_OPENED_BY_SEARCH) for (const table of tables) table.open = true;
  if (!graph) return;
  const nodes = soughtNodes();
  highlight(nodes);
  if (nodes.length) centre(nodes[0]);
}

// A link to a table or column must work when that is closed, folded away or filtered out.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const table = target?.closest(".table");
  if (!table) return;
  if (target.closest("[hidden]")) {
    search.value = "";
    least.value = "0";
    lists.find((list) => list.rows.includes(table)).unfolded = true;
    applyFilters();
  }
  table.open = true;
  if (target.matches("details")) target.open = true;
  target.scrollIntoView();
  // The browser's own jump comes after this, and would take the focus away again.
  setTimeout(() => (target.querySelector("summary") ?? table.querySelector("summary")).focus({ preventScroll: true }));
}

for (const node of all(".node")) {
  for (const event of ["pointerenter", "focus"]) node.addEventListener(event, () => highlight([node]));
  for (const event of ["pointerleave", "blur"]) node.addEventListener(event, () => highlight(soughtNodes()));
}
for (const button of all("[data-open]")) {
  button.addEventListener("click", () => {
    for (const table of all(".table")) table.open = button.dataset.open === "true";
  });
}
document.addEventListener("click", (event) => reveal(event.target.closest("a")?.getAttribute("href") ?? ""));
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});
search.addEventListener("input", applyFilters);
least?.addEventListener("input", applyFilters);
for (const control of all("search, #controls")) control.hidden = false;

applyFilters();
if (graph) centre(graph.querySelector(".node"));
reveal(location.hash);
