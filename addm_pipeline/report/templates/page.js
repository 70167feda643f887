// The graph's highlights, links into the heat map, and the controls. It follows lists.js.
const graph = document.querySelector(".graph");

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

const soughtNodes = () => (words.length ? all(".node").filter((node) => matches(plain(node.dataset.table))) : []);

function centre(node) {
  const [box, frame] = [node.getBoundingClientRect(), graph.getBoundingClientRect()];
  graph.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

function filter() {
  applyFilters();
  if (!graph) return;
  const nodes = soughtNodes();
  graph.hidden = words.length > 0 && !nodes.length;
  highlight(nodes);
  if (nodes.length) centre(nodes[0]);
}

// A link must work when its target is closed, folded away or filtered out.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.closest("[hidden]")) {
    search.value = "";
    if (least) least.value = "0";
    filter();
  }
  const table = target?.closest(".table");
  if (!table) return;
  if (table.matches(".folded")) {
    const heatMap = lists.find((list) => list.card.contains(table));
    heatMap.limit = Infinity;
    heatMap.update();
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
search.addEventListener("input", async () => {
  // Seen only while the first search unpacks the entities.
  Object.assign(document.getElementById("found"), { hidden: false, textContent: "Searching…" });
  await Promise.all(lists.map((list) => list.unpack()));
  filter();
  window.scrollTo(0, 0);
});
least?.addEventListener("input", filter);
for (const control of all("search, #controls")) control.hidden = false;

filter();
if (graph) centre(graph.querySelector(".node"));
reveal(location.hash);
