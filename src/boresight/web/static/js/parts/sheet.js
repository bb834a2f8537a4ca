// The one modal sheet.

import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { button } from "./basics.js";

/** @type {{ title: string, content: () => Child } | null} */
let shown = null;

/** @param {string} title @param {() => Child} content */
export function openSheet(title, content) {
  shown = { title, content };
  redraw();
}

export function closeSheet() {
  // Closed before it is removed, so that the browser hands the focus back.
  document.querySelector("dialog")?.close();
  shown = null;
  redraw();
}

export function sheet() {
  const props = {
    "aria-labelledby": "sheet-title",
    mounted: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
    oncancel: closeSheet,
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeSheet(),
  };
  if (!shown) return null;
  const top = h("div.sheet-top", h("h2", { id: "sheet-title" }, shown.title), button("Close", closeSheet));
  return h("dialog.sheet", props, h("div.sheet-body", top, shown.content()));
}
