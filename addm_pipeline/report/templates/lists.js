// Folding and searching the lists. Without scripts the page shows every row that is not packed, and has no search.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.getElementById("search");
const least = document.getElementById("least");
const ROWS_ADDED = 50; // by each click on a packed list
const MOST_OPENED_BY_SEARCH = 12;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const grouped = (count) => count.toLocaleString("en");
let words = [];
const matches = (text) => words.every((word) => text.includes(word));

class List {
  constructor(card) {
    this.card = card;
    this.fold = this.limit = Number(card.dataset.fold);
    this.packedRows = Number(card.dataset.more ?? 0);
    const own = all("[data-name]", card).filter((element) => element.parentElement.closest("[data-fold]") === card);
    this.rows = own.map((element) => ({
      element,
      text: plain("namesOnly" in card.dataset ? element.dataset.name : `${element.dataset.name} ${element.textContent}`),
      lists: all("[data-fold]", element).map((inner) => new List(inner)),
      columns: all("[data-column]", element),
    }));
    this.button = Object.assign(document.createElement("button"), { type: "button", className: "more" });
    this.button.addEventListener("click", () => this.showMore());
    card.append(this.button);
  }

  unpack() {
    this.unpacking ??= (async () => {
      await Promise.all(this.rows.flatMap((row) => row.lists).map((list) => list.unpack()));
      if (!this.packedRows) return;
      const bytes = Uint8Array.from(atob(this.card.dataset.packed), (letter) => letter.charCodeAt(0));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      for (const [text, html] of await new Response(stream).json()) {
        this.rows.push({ text: plain(text), html, lists: [], columns: [] });
      }
      this.packedRows = 0;
    })();
    return this.unpacking;
  }

  async showMore() {
    const isPaged = "packed" in this.card.dataset;
    if (isPaged) await this.unpack();
    const wasWhole = this.limit >= this.total;
    if (wasWhole) this.limit = this.fold;
    else this.limit = isPaged ? this.limit + ROWS_ADDED : Infinity;
    this.update();
    if (wasWhole) this.button.scrollIntoView({ block: "nearest" });
  }

  // A policy matches through its entities and a table through its columns, and each shows only those that do.
  countIn(row) {
    if (row.lists.length) return row.lists.reduce((sum, list) => sum + list.update(), 0);
    if (!row.columns.length) return Number(matches(row.text));
    for (const column of row.columns) {
      const isQuiet = Number(column.dataset.score) < Number(least.value);
      column.hidden = isQuiet || !matches(`${row.text}.${plain(column.dataset.column)}`);
    }
    return row.columns.filter((column) => !column.hidden).length;
  }

  // Returns the number of matches. A row past the fold is only marked, so that it is still printed.
  update() {
    let count = 0;
    this.found = [];
    for (const row of this.rows) {
      const own = this.countIn(row);
      count += own;
      if (own) this.found.push(row);
      if (row.element) row.element.hidden = !own;
    }
    const total = (this.total = this.found.length + this.packedRows);
    const isLong = total > this.fold + 2 || this.packedRows > 0;
    const limit = isLong ? this.limit : Infinity;
    if (!this.packedRows && "packed" in this.card.dataset) {
      if (words.length) this.found = wholeWordsFirst(this.found);
      this.card.querySelector(".rows").replaceChildren(...this.found.slice(0, limit).map(elementOf));
    }
    this.found.forEach((row, place) => row.element?.classList.toggle("folded", place >= limit));
    this.card.hidden = !total && this.rows.length > 0;
    this.button.hidden = !isLong;
    this.button.textContent = this.buttonText(total);
    return count;
  }

  buttonText(total) {
    if (this.limit >= total) return "Show fewer";
    const isLastPage = !("packed" in this.card.dataset) || total <= this.limit + ROWS_ADDED;
    return isLastPage ? `Show all ${grouped(total)}` : `Show ${ROWS_ADDED} more of ${grouped(total)}`;
  }

  // What a search opened is closed again by the next one.
  openMatches() {
    for (const row of this.openedBySearch ?? []) row.element.open = false;
    const isFew = words.length > 0 && this.found.length <= MOST_OPENED_BY_SEARCH;
    const holders = isFew ? this.found.filter((row) => row.lists.length || row.columns.length) : [];
    this.openedBySearch = holders.filter((row) => !row.element.open);
    for (const row of this.openedBySearch) row.element.open = true;
  }
}

// So that the id 12 comes before 120 and 312.
function wholeWordsFirst(rows) {
  const isWhole = (row) => words.every((word) => `${row.text} `.includes(` ${word} `));
  return [...rows.filter(isWhole), ...rows.filter((row) => !isWhole(row))];
}

// The HTML of a packed row comes from the same templates as the page, with users' text escaped.
function elementOf(row) {
  row.element ??= Object.assign(document.createElement("template"), { innerHTML: row.html }).content.firstElementChild;
  return row.element;
}

const sections = all("section").map((element) => {
  const link = document.querySelector(`nav a[href="#${element.id}"]`);
  const lists = all(":scope > [data-fold]", element).map((card) => new List(card));
  return { element, link, lists, total: link.lastElementChild.textContent };
});
const lists = sections.flatMap((section) => section.lists);

// A search leaves only the sections that match, so that the first match is at the top of the page.
function applyFilters() {
  words = plain(search.value).split(/\s+/).filter(Boolean);
  const isSearch = words.length > 0;
  let total = 0;
  for (const section of sections) {
    const count = section.lists.reduce((sum, list) => sum + list.update(), 0);
    total += count;
    section.element.hidden = section.link.hidden = isSearch && !count;
    section.link.lastElementChild.textContent = isSearch ? grouped(count) : section.total;
  }
  for (const list of lists) list.openMatches();
  const found = document.getElementById("found");
  found.hidden = !isSearch;
  found.textContent = `${total ? grouped(total) : "No"} ${total === 1 ? "match" : "matches"} for “${search.value.trim()}”`;
  document.body.classList.toggle("searching", isSearch);
}
