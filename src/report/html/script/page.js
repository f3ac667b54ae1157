// Starts the page: chooses the server, follows links, and prepares for printing.

class Page {
  constructor() {
    this.store = new Store((state, folds) => this.draw(state, folds));
    this.servers = all(document, ".server").map((element) => new ServerView(element, this.store));
    this.current = this.servers[0];
    /** @type {Map<string, HTMLElement>} for each address, the link by which the reader last left it */
    this.exits = new Map();
    /** @type {HTMLDetailsElement[]} */
    this.openedForPrint = [];
    document.addEventListener("click", (event) => this.onClick(event));
    addEventListener("popstate", () => this.arrive());
    addEventListener("beforeprint", () => this.beforePrint());
    addEventListener("afterprint", () => this.afterPrint());
  }

  /** If a link names no server, picks the one that has the linked finding or tool. @param {State} state */
  serverOf(state) {
    const named = this.servers.find((server) => server.key === state.server);
    return named ?? this.servers.find((server) => server.has(state)) ?? this.servers[0];
  }

  /** @param {State} state @param {Folds} folds */
  draw(state, folds) {
    this.current = this.serverOf(state);
    // From here on the address names the server, so that a change of filter cannot lead to another one.
    if (this.servers.length > 1) state.server ||= this.current.key;
    for (const server of this.servers) update(server.element, "hidden", server !== this.current);
    all(document, ".servers a").forEach((link, index) => {
      link.ariaCurrent = this.servers[index] === this.current ? "true" : null;
    });
    this.current.draw(state, folds);
  }

  /** Shows what the address says, after a load, Back, Forward or an edit of the address. */
  arrive() {
    const isKnown = this.store.restore();
    const link = parseState(location.hash);
    if (!isKnown) return this.jump(link);
    // The browser restores the scroll position itself.
    const exit = this.exits.get(toHash(this.store.state));
    const focus = exit?.checkVisibility() ? exit : this.current.destination(link)?.focus;
    if (focus) focusOn(focus);
  }

  /** @param {State} link */
  jump(link) {
    const destination = this.current.destination(link);
    if (!destination) return;
    destination.top.scrollIntoView();
    focusOn(destination.focus);
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const anchor = /** @type {HTMLElement} */ (event.target).closest("a");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!anchor || event.defaultPrevented || opensElsewhere) return;
    event.preventDefault();
    if (anchor.dataset.section) return this.jump({ section: anchor.dataset.section });
    const { state, folds } = this.store;
    const link = parseState(anchor.hash);
    this.exits.set(toHash(state), anchor);
    if (anchor.matches(".permalink")) {
      this.store.go({ ...state, ...link }, folds);
      return focusOn(/** @type {HTMLElement} */ (anchor.closest(".finding")));
    }
    if (!this.current.element.contains(anchor)) {
      this.store.go(link, noFolds());
    } else if (link.shared || link.tools) {
      this.store.go({ ...state, tools: "", shared: "", ...link }, folds);
    } else {
      // A link to findings replaces their filters, and leaves the table as it is.
      const { tools, sort, shared } = state;
      this.store.go({ ...link, tools, sort, shared }, tableFoldsOf(folds));
    }
    this.jump(link);
  }

  /** Unfolds the matching findings for printing. With no search or menu choice, it does so for every server. */
  beforePrint() {
    const { state } = this.store;
    const others = isNarrowed(state) ? [] : this.servers.filter((server) => server !== this.current);
    for (const server of others) {
      server.draw({ severity: state.severity, new: state.new }, noFolds());
      server.element.hidden = false;
    }
    const closed = all(document, ".server:not([hidden]) :is(.overview, .findings) details:not([open])");
    for (const details of closed) details.open = true;
    this.openedForPrint.push(...closed);
  }

  afterPrint() {
    for (const details of this.openedForPrint.splice(0)) details.open = false;
    this.draw(this.store.state, this.store.folds);
  }
}

function setUpTheme() {
  const { style } = document.documentElement;
  ifAllowed(() => (style.colorScheme = sessionStorage.getItem("theme") ?? ""));
  one(document, "#theme").addEventListener("click", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    ifAllowed(() => sessionStorage.setItem("theme", style.colorScheme));
  });
}

// While the page loads it is not laid out, because most of its rows are about to be hidden.
document.documentElement.classList.add("has-script", "is-loading");
addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("is-loading");
  setUpTheme();
  if (one(document, ".server")) new Page().arrive();
});
