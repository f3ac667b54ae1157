// Shows the chosen tool's definition, and opens its references in place.

/** The element that a link leads to. @param {HTMLAnchorElement} link @returns {HTMLElement} */
const targetOf = (link) => /** @type {HTMLElement} */ (document.getElementById(link.hash.slice(1)));

/** A copy without ids, which stay with the original. @param {HTMLElement} element @returns {HTMLElement} */
function copyOf(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  for (const part of [copy, ...all(copy, "[id]")]) part.removeAttribute("id");
  for (const reference of all(copy, ".ref")) Object.assign(reference, { role: "button", ariaExpanded: "false" });
  return copy;
}

class DefinitionPane {
  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    /** @type {Tool | undefined} */
    this.tool = undefined;
    /** @type {WeakMap<HTMLAnchorElement, HTMLElement>} the copy that each open reference shows */
    this.copies = new WeakMap();
    /** @param {MouseEvent | KeyboardEvent} event */
    const toggle = (event) => {
      const reference = /** @type {HTMLElement} */ (event.target).closest("a.ref");
      if (!(reference instanceof HTMLAnchorElement)) return;
      event.preventDefault();
      this.toggle(reference);
    };
    pane.addEventListener("click", toggle);
    pane.addEventListener("keydown", (event) => event.key === " " && toggle(event));
  }

  /** @param {Tool | undefined} tool */
  draw(tool) {
    if (tool === this.tool) return;
    this.tool = tool;
    this.pane.hidden = !tool;
    this.pane.replaceChildren(...(tool ? [copyOf(targetOf(tool.link))] : []));
    // Only one step is opened, so a cycle ends here.
    const references = all(this.pane, ".input > p .ref, .input > ul > li > p .ref");
    for (const reference of references.reverse()) this.toggle(reference, true);
  }

  /** @param {HTMLAnchorElement} reference @param {boolean} [isBrief] whether its fields start folded */
  toggle(reference, isBrief = false) {
    const isOpen = reference.ariaExpanded === "true";
    reference.ariaExpanded = String(!isOpen);
    if (isOpen) return this.copies.get(reference)?.remove();
    const copy = copyOf(targetOf(reference));
    const row = reference.closest("li, .schema");
    if (isBrief && row) one(copy, "details")?.removeAttribute("open");
    this.copies.set(reference, copy);
    if (row) row.append(copy);
    else reference.closest("p")?.after(copy);
  }
}
