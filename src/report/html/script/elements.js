// Small helpers for the document. Text is only ever set as text, never as markup.

/** How many rows each click on "Show more" adds. */
const MORE_ROWS = 100;

/** @param {ParentNode} parent @param {string} selector @returns {any} the first match */
const one = (parent, selector) => parent.querySelector(selector);

/** @param {ParentNode} parent @param {string} selector @returns {any[]} */
const all = (parent, selector) => [...parent.querySelectorAll(selector)];

/** @param {number} number @returns {string} */
const thousands = (number) => number.toLocaleString("en");

/** The form in which texts are compared by a search. @param {string} [text] @returns {string} */
const searchable = (text = "") => text.replaceAll("`", "").replace(/\s+/g, " ").trim().toLowerCase();

/**
 * Sets a property only if that changes it, which spares the browser work and leaves the caret alone.
 * @template T @template {keyof T} K @param {T} element @param {K} property @param {T[K]} value
 */
function update(element, property, value) {
  if (element[property] !== value) element[property] = value;
}

/** @param {HTMLButtonElement} button @param {number} leftOut how many matching rows are not shown */
function offerMore(button, leftOut) {
  update(button, "hidden", leftOut <= 0);
  const rest = leftOut > MORE_ROWS ? ` of ${thousands(leftOut)}` : "";
  if (leftOut > 0) update(button, "textContent", `Show ${Math.min(leftOut, MORE_ROWS)} more${rest}`);
}

/** Moves the keyboard's focus to any element. @param {HTMLElement} element */
function focusOn(element) {
  if (!element.matches("a, button, [tabindex]")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
