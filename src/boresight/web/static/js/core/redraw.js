// Whatever changes state calls `redraw`; the whole page is then described again, once.

/** @type {() => void} */
let draw = () => {};
/** @type {Promise<void> | null} */
let due = null;

/** @param {() => void} drawer */
export function drawWith(drawer) {
  draw = drawer;
  redraw();
}

/** Settles when the page is drawn. A microtask is still part of the tap, so a phone's keyboard may open. */
export function redraw() {
  due ??= Promise.resolve().then(() => {
    due = null;
    draw();
  });
  return due;
}

/** Move the focus to an element that the next drawing has. @param {string} selector */
export async function focusOn(selector) {
  await redraw();
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus();
}
