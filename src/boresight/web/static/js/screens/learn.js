// The Learn screen: a shot and its roll, the player's call, and then the working.

import { h } from "../core/dom.js";
import { query } from "../core/query.js";
import { sentence } from "../core/words.js";
import { awaited, button, card, primary } from "../parts/basics.js";
import { die } from "../parts/dice.js";
import { Kept } from "../state/kept.js";

/**
 * @typedef {{ right: boolean, verdict: string, working: string[], mistakes: string[], trap: string | null }} Marking
 * @typedef {{ shot: string, facts: string[], dice: number[], dr: number | null, marking: Marking | null }} Posed
 * @typedef {{ seed: number, trap: string | null, call: string | null, right: number, posed: number }} Progress
 */

/** @type {(question: object) => Asked<Posed>} */
const askDrill = query("drill");

const CALLS = [
  ["miss", "Miss"],
  ["normal", "Hit"],
  ["critical", "Critical Hit"],
];

/** @type {Progress} */
const BEGINNING = { seed: Math.floor(Math.random() * 1e12), trap: null, call: null, right: 0, posed: 0 };
const progress = new Kept("drill", "your place in the drill", BEGINNING, (each) =>
  Number.isInteger(each.seed),
);

export function learnScreen() {
  const { seed, trap, call, right, posed } = progress.value;
  const asked = askDrill({ seed, trap, call });
  return h(
    "div.columns",
    h(
      "div.column",
      card(
        "drill",
        "Call the shot",
        awaited(asked, (shot) => drill(shot, asked.fresh)),
        posed > 0 && h("p.hint", { id: "score" }, `${right} of ${posed} right so far.`),
      ),
    ),
  );
}

/** @param {string[]} lines */
function listOf(lines) {
  return h(
    "ul.plain",
    lines.map((line) => h("li", sentence(line).replace(/-(?=\d)/g, "−"))),
  );
}

/** @param {Posed} posed @param {boolean} fresh */
function drill({ shot, facts, dice, dr, marking }, fresh) {
  const now = progress.value;
  const change = (/** @type {Partial<Progress>} */ changes) => () =>
    fresh && progress.save({ ...now, ...changes });
  const next = marking && {
    seed: now.seed + 1,
    trap: marking.trap,
    call: null,
    right: now.right + Number(marking.right),
    posed: now.posed + 1,
  };
  return [
    h("p.lead", shot),
    listOf(facts),
    h(
      "ul.rolled",
      h("li", die(dice[0], true), die(dice[1], false), h("span", "To Hit DR")),
      dr && h("li", die(dr, false), h("span", "Subsequent dr, if one is needed")),
    ),
    h("div", { role: "status" }, marking && marked(marking)),
    h(
      "div.actions",
      { "data-once": true },
      next
        ? primary("Next shot", change(next))
        : CALLS.map(([call, label]) => button(label, change({ call }))),
    ),
  ];
}

/** @param {Marking} marking */
function marked({ right, verdict, working, mistakes }) {
  return h(
    "div.verdict",
    { "data-result": right ? "normal" : "miss" },
    h("p.result", right ? "Right" : "No"),
    h("p", verdict),
    listOf(working),
    mistakes.map((words, place) => h("p.warning", `${place ? "Or of" : "Your call comes of"} ${words}.`)),
  );
}
