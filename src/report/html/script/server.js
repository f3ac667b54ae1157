// One server's part of the page. It connects the filters to the findings, the definition and the table.

/** How many of the tools that a search finds are named above the findings. */
const NAMED_TOOLS = 6;

class ServerView {
  /** @param {HTMLElement} element @param {Store} store */
  constructor(element, store) {
    this.element = element;
    this.key = element.dataset.key;
    this.store = store;
    this.form = one(element, "form");
    this.fields = this.form.elements;
    this.table = new ToolTable(one(element, ".tool-table"), store);
    this.list = new FindingList(one(element, ".findings"), store);
    this.definition = new DefinitionPane(one(element, ".chosen-tool"));
    this.stale = one(element, ".stale");
    for (const { name } of this.table.tools.toSorted(compareNames)) this.fields.tool.add(new Option(name, name));

    this.form.addEventListener("input", (/** @type {any} */ event) => this.onInput(event.target));
    this.form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
    this.form.addEventListener("reset", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.filter({ words: "", severity: "", new: "", rule: "", tool: "", verdict: "" });
    });
  }

  /** @param {HTMLInputElement} field */
  onInput({ name, value, checked }) {
    const checkedSeverities = SEVERITIES.filter((severity) => this.fields[severity].checked);
    if (SEVERITIES.includes(name)) return this.filter({ severity: checkedSeverities.join(",") || "none" });
    if (name === "new") return this.filter({ new: checked ? "only" : "" });
    if (name === "words") return this.filter({ words: value }, "words");
    // If the chosen severities would hide every finding of the chosen rule, reset the severity filter.
    const groups = name === "rule" ? this.list.groups.filter((group) => group.rule === value) : [];
    const isHidden = groups.length > 0 && !groups.some((group) => checkedSeverities.includes(group.severity));
    this.filter(isHidden ? { rule: value, severity: "" } : { [name]: value });
  }

  /** @param {State} change @param {string} [typedIn] */
  filter(change, typedIn) {
    const { state, folds } = this.store;
    this.store.go({ ...state, finding: "", section: "", ...change }, tableFoldsOf(folds), typedIn);
  }

  /** @param {State} state @returns {boolean} whether the server has the finding or the tool that the state names */
  has({ finding = "", tool = "" }) {
    return this.list.byFingerprint.has(finding) || this.table.byName.has(tool);
  }

  /** @param {State} state @returns {Query} */
  query(state) {
    const words = searchable(state.words);
    const named = words ? this.table.named(words) : [];
    const linked = this.list.byFingerprint.get(state.finding ?? "");
    // Notes are left out until the reader asks for something in particular, or there is nothing else.
    const hasOnlyNotes = this.list.groups.every((group) => group.severity === "info");
    const wantsNotes = isNarrowed(state) || hasOnlyNotes || linked?.severity === "info";
    const usualSeverities = wantsNotes ? SEVERITIES : ["error", "warning"];
    return {
      state,
      severities: state.severity ? state.severity.split(",") : usualSeverities,
      tool: this.table.byName.get(state.tool ?? ""),
      searchedTools: named.length > 0 || !words ? named : this.table.containing(words),
      text: named.length > 0 ? "" : words,
      linked,
    };
  }

  /** @param {State} state @param {Folds} folds */
  draw(state, folds) {
    const query = this.query(state);
    const counts = this.list.draw(query, folds);
    for (const [name, count] of Object.entries(counts)) {
      const box = this.fields[name];
      box.checked = name === "new" ? Boolean(state.new) : query.severities.includes(name);
      update(box.nextElementSibling, "textContent", thousands(count));
    }
    update(this.fields.words, "value", state.words ?? "");
    update(this.fields.rule, "value", state.rule ?? "");
    update(this.fields.tool, "value", state.tool ?? "");
    update(this.fields.verdict, "value", state.verdict ?? "");
    this.definition.draw(query.tool);
    this.table.draw(state, folds, this.list.byFingerprint.get(state.shared ?? ""));
    this.drawSearchedTools(query);
    this.drawStaleLink(query);
  }

  /** Names the tools that the search finds, because some of them may have no finding. @param {Query} query */
  drawSearchedTools({ state, searchedTools }) {
    const line = one(this.element, ".matching-tools");
    const links = searchedTools.slice(0, NAMED_TOOLS).map((tool) => tool.link.cloneNode(true));
    if (searchedTools.length > NAMED_TOOLS) {
      const href = toHash({ server: state.server, tools: state.words });
      const textContent = `all ${thousands(searchedTools.length)} in the table`;
      links.push(Object.assign(document.createElement("a"), { href, textContent }));
    }
    line.hidden = links.length === 0;
    line.replaceChildren(searchedTools.length === 1 ? "Matching tool:" : "Matching tools:", ...links);
  }

  /** Says so if the address names something that this run no longer has. @param {Query} query */
  drawStaleLink({ state, tool, linked }) {
    let text = "";
    if (state.server && state.server !== this.key) {
      text = `This report has no server called ${state.server}, so it shows ${this.key}.`;
    } else if (state.finding && !linked) {
      text = "The finding that this link names is not in this report. It may have been fixed.";
    } else if (state.tool && !tool) {
      text = `This server has no tool called ${state.tool}.`;
    } else if (state.rule && this.fields.rule.selectedIndex < 0) {
      text = `This server has no finding of ${state.rule}. They may have been fixed.`;
    }
    this.stale.hidden = !text;
    this.stale.textContent = text;
  }

  /**
   * Where a link leads, once its state is drawn.
   * @param {State} link @returns {{ focus: HTMLElement, top: HTMLElement } | undefined} what to focus and to scroll to
   */
  destination(link) {
    const findings = { focus: one(this.list.card, "h2"), top: this.list.card };
    const tools = { focus: one(this.table.card, "h2"), top: this.table.card };
    const linked = this.list.byFingerprint.get(link.finding ?? "")?.element;
    if (link.section) return link.section === "tools" ? tools : findings;
    if (linked) return { focus: linked, top: linked };
    const isToTable = link.shared && !link.tool;
    if (!this.stale.hidden && !isToTable) return { ...findings, focus: this.stale };
    if (link.tool) return { ...findings, focus: one(this.definition.pane, "h3") };
    if (link.rule || link.verdict || link.words || link.severity || link.new) return findings;
    if (link.tools || link.sort || link.shared) return tools;
    return link.server ? { focus: this.element, top: this.element } : undefined;
  }
}
