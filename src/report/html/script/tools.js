// The table of tools: its search, its order, and the lookup of a tool by any of its names.

/**
 * @typedef {object} Tool
 * @property {number} index its position in the server
 * @property {HTMLTableRowElement} row
 * @property {HTMLAnchorElement} link
 * @property {string} name
 * @property {string[]} names its name, `operationId`, and method with path, as a search compares them
 * @property {number} findings
 * @property {number} tokens
 * @property {number} score
 */

const FIRST_TOOLS = 15;
const DEFAULT_SORT = "-tokens";
/** For each column, the order that the first click on its heading gives. */
const FIRST_SORTS = { name: "name", findings: "-findings", tokens: "-tokens", score: "score" };

/** @param {HTMLTableRowElement} row @returns {Tool} */
function readTool(row) {
  const link = one(row, "a");
  const [, findings, tokens, score] = [...row.cells].map((cell) => Number(cell.textContent.replaceAll(",", "")));
  const names = [link.textContent, row.dataset.alias, one(row, "small")?.textContent].filter(Boolean).map(searchable);
  return { index: Number(row.dataset.tool), row, link, name: link.textContent, names, findings, tokens, score };
}

class ToolTable {
  /** @param {HTMLElement} card @param {Store} store */
  constructor(card, store) {
    this.card = card;
    this.box = one(card, "input");
    this.tools = all(card, "tbody tr").map(readTool);
    this.byName = new Map(this.tools.map((tool) => [tool.name, tool]));
    /** The tools in the order of their rows. */
    this.sorted = this.tools;
    this.sort = DEFAULT_SORT;
    /** @type {Tool[]} */
    this.matching = [];
    this.limit = FIRST_TOOLS;

    /** @param {State} change @param {string} [typedIn] */
    const go = (change, typedIn) => {
      const { tools, ...limits } = store.folds.limits;
      store.go({ ...store.state, ...change }, { ...store.folds, limits }, typedIn);
    };
    this.box.addEventListener("input", () => go({ tools: this.box.value }, "tools"));
    for (const heading of all(card, "th")) {
      const button = one(heading, "button");
      button.disabled = false;
      button.addEventListener("click", () => go({ sort: this.nextSort(heading.dataset.column) }));
    }
    one(card, ".narrowed button").addEventListener("click", () => {
      go({ shared: "" });
      this.box.focus();
    });
    one(card, ".more").addEventListener("click", () => {
      const next = this.matching[this.limit];
      store.setLimit("tools", this.limit + MORE_ROWS);
      focusOn(next.link);
    });
  }

  /** @param {keyof FIRST_SORTS} column @returns {string} the order after a click on the column's heading */
  nextSort(column) {
    if (this.sort === column) return `-${column}`;
    return this.sort === `-${column}` ? column : FIRST_SORTS[column];
  }

  /** @param {string} words @returns {Tool[]} the tools that have exactly this name */
  named(words) {
    return this.tools.filter((tool) => tool.names.includes(words));
  }

  /** @param {string} words @returns {Tool[]} the tools that have the words in a name */
  containing(words) {
    return this.sorted.filter((tool) => tool.names.some((name) => name.includes(words)));
  }

  /**
   * @param {State} state @param {Folds} folds
   * @param {Finding | undefined} shared the finding whose tools alone are listed
   */
  draw(state, folds, shared) {
    update(this.box, "value", state.tools ?? "");
    this.sortBy(state.sort ?? "");
    this.limit = folds.limits.tools ?? FIRST_TOOLS;
    this.matching = this.containing(searchable(state.tools));
    if (shared) {
      this.matching = this.matching.filter((tool) => hasTool(shared.tools, tool.index));
      one(this.card, ".narrowed a").href = one(shared.element, ".permalink").hash;
    }
    const positions = new Map(this.matching.map((tool, position) => [tool, position]));
    for (const tool of this.tools) {
      update(tool.row, "hidden", !positions.has(tool));
      tool.row.classList.toggle("beyond", (positions.get(tool) ?? 0) >= this.limit);
    }
    const count = this.matching.length;
    const total = count < this.tools.length ? ` of ${thousands(this.tools.length)}` : "";
    update(one(this.card, "output"), "value", thousands(count) + total);
    one(this.card, ".narrowed").hidden = !shared;
    one(this.card, ".empty").hidden = count > 0;
    offerMore(one(this.card, ".more"), count - this.limit);
  }

  /** @param {string} wanted a column, after a "-" for descending order */
  sortBy(wanted) {
    const sort = Object.hasOwn(FIRST_SORTS, wanted.replace(/^-/, "")) ? wanted : DEFAULT_SORT;
    if (sort === this.sort) return;
    const column = /** @type {keyof FIRST_SORTS} */ (sort.replace(/^-/, ""));
    const sign = sort === column ? 1 : -1;
    /** @type {(a: Tool, b: Tool) => number} */
    const compare = column === "name" ? compareNames : (a, b) => a[column] - b[column];
    this.sort = sort;
    this.sorted = this.tools.toSorted((a, b) => sign * compare(a, b));
    const body = one(this.card, "tbody");
    for (const tool of this.sorted) body.append(tool.row);
    for (const heading of all(this.card, "th")) {
      const direction = sign > 0 ? "ascending" : "descending";
      heading.ariaSort = heading.dataset.column === column ? direction : null;
    }
  }
}

const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** @param {Tool} a @param {Tool} b @returns {number} */
const compareNames = (a, b) => NAME_ORDER.compare(a.name, b.name);
