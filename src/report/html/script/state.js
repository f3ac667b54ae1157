// The page's state, and how it is kept in the address and the history.

/**
 * What the address says, such as `#tool=find_book&severity=error`. An empty value counts as absent.
 * @typedef {object} State
 * @property {string} [server] the server that is shown
 * @property {string} [finding] the fingerprint of the finding that is pointed out
 * @property {string} [tool]
 * @property {string} [rule]
 * @property {string} [verdict] a target, whose verdict the findings must be behind
 * @property {string} [words] the search of the findings
 * @property {string} [severity] a list such as "error,info"; if absent, the other filters decide
 * @property {string} [new] set to leave out the findings in the baseline
 * @property {string} [tools] the search of the table
 * @property {string} [sort] a column of the table, after a "-" for descending order
 * @property {string} [section] "findings" or "tools"
 * @property {string} [shared] the fingerprint of a finding, whose tools alone the table lists
 */

/**
 * What the reader has unfolded. It is kept with the history's entry, but it is no part of a link.
 * @typedef {object} Folds
 * @property {Record<string, boolean>} open whether each group of findings is open, where the reader chose
 * @property {Record<string, number>} limits how many rows each list shows, where the reader asked for more
 */

/** @returns {Folds} */
const noFolds = () => ({ open: {}, limits: {} });

/** @param {Folds} folds @returns {Folds} only those of the table of tools */
const tableFoldsOf = ({ limits }) => ({ open: {}, limits: limits.tools ? { tools: limits.tools } : {} });

/** @param {string} hash @returns {State} */
function parseState(hash) {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** @param {State} state @returns {string} */
function toHash(state) {
  const given = Object.entries(state).filter(([, value]) => value);
  return `#${new URLSearchParams(given)}`.replaceAll("%2F", "/").replaceAll("%2C", ",");
}

/**
 * Runs an action on the history or the storage. Embedded viewers may forbid both, and Safari limits how often
 * the history changes. The page then still works, and only forgets its state.
 * @param {() => void} action
 */
function ifAllowed(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** Holds the current state, and has the page drawn whenever it changes. */
class Store {
  /** @param {(state: State, folds: Folds) => void} draw */
  constructor(draw) {
    this.draw = draw;
    /** @type {State} */
    this.state = {};
    this.folds = noFolds();
    /** The search box whose typing made the current entry of the history, if any did. */
    this.typedIn = "";
  }

  /** Takes the state from the address. @returns {boolean} whether the reader has been at this entry before */
  restore() {
    const isKnown = Boolean(history.state);
    this.state = parseState(location.hash);
    this.typedIn = "";
    this.setFolds(history.state ?? noFolds());
    return isKnown;
  }

  /**
   * Moves to a new state. A run of keystrokes in one search box makes only one entry in the history.
   * @param {State} state @param {Folds} folds @param {string} [typedIn] the name of the search box
   */
  go(state, folds, typedIn = "") {
    const isSameEntry = (typedIn && typedIn === this.typedIn) || toHash(state) === toHash(this.state);
    Object.assign(this, { state, folds, typedIn });
    // The entry is made first, so that the browser remembers how far the old one was scrolled.
    ifAllowed(() => history[isSameEntry ? "replaceState" : "pushState"](folds, "", toHash(state)));
    this.draw(state, folds);
  }

  /** @param {Folds} folds */
  setFolds(folds) {
    this.folds = folds;
    ifAllowed(() => history.replaceState(folds, ""));
    this.draw(this.state, folds);
  }

  /** @param {string} list @param {number} limit */
  setLimit(list, limit) {
    this.setFolds({ ...this.folds, limits: { ...this.folds.limits, [list]: limit } });
  }
}
