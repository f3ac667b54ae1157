// The list of findings: which of them match the filters, and how many are shown.

/**
 * @typedef {number[][]} ToolRanges the first and the last index of each run of tools
 *
 * @typedef {object} Finding
 * @property {HTMLElement} element
 * @property {string} fingerprint
 * @property {string} severity
 * @property {ToolRanges} tools
 * @property {string[]} verdicts the targets whose verdicts rest on it
 * @property {boolean} isKnown whether it is in the baseline
 * @property {string} [text] what a search looks through; it is read when it is first needed
 *
 * @typedef {object} Group the findings of one rule and severity
 * @property {HTMLDetailsElement} element
 * @property {string} key
 * @property {string} rule
 * @property {string} severity
 * @property {Finding[]} findings
 * @property {Finding[]} matching
 *
 * @typedef {object} Query the filters, ready to be applied
 * @property {State} state
 * @property {string[]} severities
 * @property {Tool | undefined} tool the tool that the menu has chosen
 * @property {Tool[]} searchedTools the tools that the search finds by name
 * @property {string} text the words to look for in a finding; empty if they are exactly a tool's name
 * @property {Finding | undefined} linked the finding that the address names, which is always shown
 */

const SEVERITIES = ["error", "warning", "info"];
const FIRST_FINDINGS = 5;
const OPEN_GROUPS = 3;

/** @param {string} ranges such as "0-41 77" @returns {ToolRanges} */
function parseRanges(ranges) {
  const runs = ranges.split(" ").filter(Boolean);
  return runs.map((run) => run.split("-").map(Number)).map(([first, last = first]) => [first, last]);
}

/** @param {ToolRanges} ranges @param {number} index @returns {boolean} */
const hasTool = (ranges, index) => ranges.some(([first, last]) => first <= index && index <= last);

/** @param {State} state @returns {boolean} whether the filters ask for something in particular */
const isNarrowed = (state) => Boolean(state.tool || state.rule || state.verdict || searchable(state.words));

/** @param {any} element @param {ToolRanges[]} toolSets @returns {Group} */
function readGroup(element, toolSets) {
  const { rule, severity } = element.dataset;
  const findings = all(element, ".finding").map((row) => ({
    element: row,
    fingerprint: row.id.slice(row.id.lastIndexOf("=") + 1),
    severity,
    tools: toolSets[row.dataset.tools],
    verdicts: row.dataset.verdicts?.split(" ") ?? [],
    isKnown: "known" in row.dataset,
  }));
  return { element, key: `${severity} ${rule}`, rule, severity, findings, matching: [] };
}

/** @param {Finding} finding @returns {string} */
function textOf(finding) {
  const parts = () => all(finding.element, ".message, .occurrences ul, .place span, pre, .help");
  return (finding.text ??= searchable(parts().map((part) => part.textContent).join(" ")));
}

/** @param {Query} query @returns {(finding: Finding, group: Group) => boolean} all but the chips' filters */
function matcher({ state, tool, searchedTools, text }) {
  /** @type {boolean[]} */
  const isSearched = [];
  for (const { index } of searchedTools) isSearched[index] = true;
  /** @type {Map<ToolRanges, boolean>} many findings share a set of tools, so each set is tested once */
  const tested = new Map();
  /** @param {ToolRanges} ranges */
  const hasSearchedTool = (ranges) => {
    if (!tested.has(ranges)) tested.set(ranges, ranges.some(([a, b]) => isSearched.slice(a, b + 1).includes(true)));
    return tested.get(ranges);
  };
  const isSearching = searchable(state.words) !== "";
  return (finding, { rule }) => {
    if (state.rule && state.rule !== rule) return false;
    if (state.verdict && !finding.verdicts.includes(state.verdict)) return false;
    if (state.tool && !(tool && hasTool(finding.tools, tool.index))) return false;
    if (!isSearching || hasSearchedTool(finding.tools)) return true;
    return text !== "" && (rule.includes(text) || textOf(finding).includes(text));
  };
}

class FindingList {
  /** @param {HTMLElement} card @param {Store} store */
  constructor(card, store) {
    const toolSets = all(card, "data").map((set) => parseRanges(set.value));
    this.card = card;
    this.groups = all(card, ".group").map((element) => readGroup(element, toolSets));
    this.findings = this.groups.flatMap((group) => group.findings);
    this.byFingerprint = new Map(this.findings.map((finding) => [finding.fingerprint, finding]));
    this.withOccurrences = all(card, ".occurrences");
    for (const group of this.groups) {
      one(group.element, "summary").addEventListener("click", (/** @type {Event} */ event) => {
        event.preventDefault();
        store.setFolds({ ...store.folds, open: { ...store.folds.open, [group.key]: !group.element.open } });
      });
      one(group.element, ".more").addEventListener("click", () => {
        const limit = store.folds.limits[group.key] ?? FIRST_FINDINGS;
        store.setLimit(group.key, limit + MORE_ROWS);
        focusOn(group.matching[limit].element);
      });
    }
  }

  /**
   * @param {Query} query @param {Folds} folds
   * @returns {Record<string, number>} for each chip, how many findings it stands for under the other filters
   */
  draw(query, folds) {
    const { state, severities, linked } = query;
    const matches = matcher(query);
    /** @type {Record<string, number>} */
    const counts = { error: 0, warning: 0, info: 0, new: 0 };
    for (const group of this.groups) {
      const candidates = group.findings.filter((finding) => matches(finding, group));
      const fresh = candidates.filter((finding) => !finding.isKnown);
      const wanted = new Set(state.new ? fresh : candidates);
      const isOn = severities.includes(group.severity);
      counts[group.severity] += wanted.size;
      if (isOn) counts.new += fresh.length;
      group.matching = group.findings.filter((finding) => (isOn && wanted.has(finding)) || finding === linked);
      update(group.element, "hidden", group.matching.length === 0);
    }
    const shown = this.groups.filter((group) => group.matching.length > 0);
    shown.forEach((group, position) => {
      const hasLinked = group.matching.some((finding) => finding === linked);
      const startsOpen = isNarrowed(state) || position < OPEN_GROUPS || hasLinked;
      update(group.element, "open", folds.open[group.key] ?? startsOpen);
      drawGroup(group, folds.limits[group.key] ?? FIRST_FINDINGS, linked);
    });
    for (const details of this.withOccurrences) drawOccurrences(details, query);
    const count = shown.reduce((sum, group) => sum + group.matching.length, 0);
    update(one(this.card, "output"), "value", `${thousands(count)} of ${thousands(this.findings.length)}`);
    one(this.card, ".empty").hidden = count > 0;
    return counts;
  }
}

/** @param {Group} group @param {number} limit @param {Finding | undefined} linked */
function drawGroup({ element, findings, matching }, limit, linked) {
  const positions = new Map(matching.map((finding, position) => [finding, position]));
  let leftOut = 0;
  for (const finding of findings) {
    const isBeyond = (positions.get(finding) ?? 0) >= limit && finding !== linked;
    if (isBeyond) leftOut += 1;
    update(finding.element, "hidden", !positions.has(finding));
    finding.element.classList.toggle("beyond", isBeyond);
    finding.element.classList.toggle("linked", finding === linked);
  }
  update(one(element, ".count"), "textContent", thousands(matching.length));
  offerMore(one(element, ".more"), leftOut);
}

/**
 * If the filters ask for a few of the tools that are "like it", opens the list with only those.
 * @param {HTMLDetailsElement} details @param {Query} query
 */
function drawOccurrences(details, { tool, searchedTools }) {
  const tools = tool ? [tool] : searchedTools;
  const rows = tools.length <= FIRST_FINDINGS ? tools.map(({ index }) => one(details, `[data-tool="${index}"]`)) : [];
  const wanted = rows.filter(Boolean);
  const isFiltered = wanted.length > 0;
  for (const row of all(details, ".wanted")) row.classList.remove("wanted");
  for (const row of wanted) row.classList.add("wanted");
  if (isFiltered !== details.classList.contains("filtered")) details.open = isFiltered;
  details.classList.toggle("filtered", isFiltered);
}
