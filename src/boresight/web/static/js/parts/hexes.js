// Drawing hexes. Python says where each lies: `x` in hexrows and `y` in half-hexes.

import { h } from "../core/dom.js";

export const RADIUS = 28;
export const HALF_HEIGHT = (RADIUS * Math.sqrt(3)) / 2;

const OUTLINE = [0, 1, 2, 3, 4, 5]
  .map((corner) => [Math.cos, Math.sin].map((along) => (RADIUS * along((corner * Math.PI) / 3)).toFixed(2)))
  .join(" ");

/** @param {number} x @param {number} y */
export function center(x, y) {
  return [x * RADIUS * 1.5, y * HALF_HEIGHT];
}

/** @param {number} x @param {number} y @param {Props} props @param {...Child} content */
export function hex(x, y, props, ...content) {
  return h(
    "g.hex",
    { transform: `translate(${center(x, y)})`, ...props },
    h("polygon", { points: OUTLINE }),
    content,
  );
}

/** The view box that holds the hexes at these places. @param {number[]} xs @param {number[]} ys */
export function frame(xs, ys) {
  const [left, top] = center(Math.min(...xs), Math.min(...ys));
  const [right, bottom] = center(Math.max(...xs), Math.max(...ys));
  return [
    left - RADIUS - 1,
    top - HALF_HEIGHT - 1,
    right - left + 2 * RADIUS + 2,
    bottom - top + 2 * HALF_HEIGHT + 2,
  ].join(" ");
}
