// Dice to look at, and pads for entering a real roll with one tap.

import { h } from "../core/dom.js";

const FACES = [1, 2, 3, 4, 5, 6];
// Where each face has its pips, on a three by three grid.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const ARROWS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["ArrowUp", -6],
  ["ArrowDown", 6],
]);

/** The letters of the engine's grid: a mark for the cell, and what it means. */
const MARKS = new Map([
  ["C", ["CH", "Critical Hit"]],
  ["c", ["CH?", "hit, critical on a further dr"]],
  ["?", ["dr?", "Improbable Hit, on a further dr"]],
  ["H", ["hit", "hit"]],
  ["T", ["turret", "turret hit"]],
  [".", ["", "miss"]],
  ["-", ["none", "no such ammunition"]],
]);

/** @param {number} face @param {boolean} colored */
export function die(face, colored) {
  const pips = [...(PIPS[face - 1] ?? "")].map(Number);
  return h(
    "svg.die",
    {
      viewBox: "0 0 24 24",
      "data-colored": colored,
      role: "img",
      "aria-label": `${colored ? "colored " : ""}${face}`,
    },
    h("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }),
    pips.map((place) =>
      h("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2 }),
    ),
  );
}

/** A pad is one stop for Tab; the arrows move within it. @param {KeyboardEvent & Props} event */
function onkeydown(event) {
  const step = ARROWS.get(event.key);
  if (!step) return;
  const cells = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  cells[cells.findIndex((cell) => cell === event.target) + step]?.focus();
  event.preventDefault();
}

/** @param {string} label @param {(dice: number[]) => void} onRoll */
export function oneDiePad(label, onRoll) {
  const cell = (/** @type {number} */ face) =>
    h(
      "button.cell",
      { type: "button", tabindex: face === 1 ? 0 : -1, onclick: () => onRoll([face]) },
      die(face, false),
    );
  return h("div.pad.single", { key: label, role: "group", "aria-label": label, onkeydown }, FACES.map(cell));
}

/**
 * A row for each colored die and a column for each white.
 * @param {string} label
 * @param {(dice: number[]) => void} onRoll
 * @param {ToHit} [toHit] marks each cell with its result
 */
export function twoDicePad(label, onRoll, toHit) {
  const cell = (/** @type {number} */ colored, /** @type {number} */ white) => {
    const letter = toHit?.grid[colored - 1][white - 1];
    const onHull = letter === "H" && toHit?.target_type === "vehicle";
    const [mark, meaning] = onHull ? ["hull", "hull hit"] : (MARKS.get(letter ?? "") ?? []);
    const props = {
      type: "button",
      tabindex: colored + white === 2 ? 0 : -1,
      "data-letter": letter,
      "data-dice": `${colored}${white}`,
      onclick: () => onRoll([colored, white]),
    };
    const spoken = `: colored ${colored}, white ${white}${meaning ? `, ${meaning}` : ""}`;
    return h(
      "button.cell",
      props,
      h("b", colored + white),
      mark && h("small", { "aria-hidden": true }, mark),
      h("span.spoken", spoken),
    );
  };
  const heading = (/** @type {number} */ face, /** @type {boolean} */ colored) =>
    h("span.edge", { "aria-hidden": true }, die(face, colored));
  return h(
    "div.pad",
    { key: label, role: "group", "aria-label": label, onkeydown },
    h("span.corner"),
    FACES.map((white) => heading(white, false)),
    FACES.map((colored) => [heading(colored, true), FACES.map((white) => cell(colored, white))]),
  );
}

/** What the marks that are not plain words stand for. @param {ToHit} toHit */
export function padKey(toHit) {
  const used = [..."Cc?-"].filter((letter) => toHit.grid.join("").includes(letter));
  return h(
    "p.hint",
    ["Rows: the colored die", ...used.map((letter) => MARKS.get(letter)?.join(": "))].join(" · "),
  );
}
