// The dice: the grid, each further roll that the engine asks for, the verdict, and firing again.

import { h } from "../../core/dom.js";
import { start } from "../../core/start.js";
import { sentence, spelled } from "../../core/words.js";
import { button, card, notes, primary, rule } from "../../parts/basics.js";
import { die, oneDiePad, padKey, twoDicePad } from "../../parts/dice.js";
import { pickUnit } from "../../parts/matchup.js";
import { enter, fireAgain, repairAndFire, table, takeBackRoll, targetIsGone } from "../../state/firing.js";
import { change, isLogged, rolls } from "../../state/situation.js";
import { copyButton } from "./copy.js";

/** The pad that was tapped is about to go, and its successor should have the focus and be in view. */
let following = false;

/** @param {ShotAnswer} answer @param {Line} line @param {boolean} fresh */
export function rollCard(answer, line, fresh) {
  const { roll, to_hit: toHit } = answer;
  const rolled = rolls();
  const ready = fresh && !table.settling;
  /** A tap on numbers that are out of date is ignored. @param {(...given: any[]) => unknown} action */
  const act =
    (action) =>
    (/** @type {any[]} */ ...given) => {
      if (!ready) return;
      following = true;
      action(...given);
    };
  if (ready && following) queueMicrotask(showDice);
  return card(
    "roll",
    "Roll",
    toHit &&
      !roll.original_dr &&
      h(
        "ul.plain.needs",
        toHit.needs.map((need) => h("li", sentence(need))),
      ),
    rolled.length > 0 && h("ul.rolled", rolled.map(rolledDice)),
    h("div.verdict-place", { role: "status" }, verdict(roll, Boolean(toHit))),
    pads(answer, act),
    h(
      "div.actions",
      !roll.next && onward(roll, act),
      rolled.length > 0 && button("Take back", act(takeBackRoll)),
      copyButton(line, fresh),
    ),
    rolled.length > 0 && isLogged() && h("p.hint", "Logged in the scenario record."),
  );
}

/** Bring the dice into view, with the focus on whatever is to be tapped next. */
export function showDice() {
  following = false;
  const roll = document.getElementById("roll");
  roll?.querySelector("button")?.focus({ preventScroll: true });
  roll?.scrollIntoView({ block: "nearest" });
  // On a small phone the card is taller than the screen, and the pad matters most.
  roll?.querySelector(".pad")?.scrollIntoView({ block: "nearest" });
}

/** @param {Rolled} roll */
function rolledDice({ for: purpose, dice }) {
  const name = Object.hasOwn(start.rolls, purpose) ? start.rolls[purpose] : spelled(purpose);
  return h(
    "li",
    dice.map((face, index) => die(face, dice.length > 1 && !index)),
    h("span", sentence(name)),
  );
}

/** @param {Roll} roll @param {boolean} aimed whether there was a To Hit DR */
function verdict(roll, aimed) {
  if (!roll.original_dr && !roll.result) return null;
  const where = [roll.location, roll.facing].filter(Boolean).join(", ");
  const result = roll.result ? spelled(roll.result) + (where && `: ${where}`) : "Not settled yet";
  const landed = roll.result === "normal" || roll.result === "critical";
  const effects = [...new Set([roll.effect, roll.outcome])].flatMap((name) =>
    name && landed ? [spelled(name)] : [],
  );
  const totals = [
    roll.original_dr && `Original DR ${roll.original_dr}`,
    roll.final_dr !== null && `Final DR ${roll.final_dr}`,
  ];
  return h(
    "div.verdict",
    { "data-result": roll.result },
    h("p.result", aimed || roll.result !== "normal" ? result : "On the IFT"),
    effects.length > 0 && h("p.effect", effects.join(" → ")),
    h("p", [...totals, roll.multiple_hits && "Multiple Hits"].filter(Boolean).join(" · ")),
    notes([...(roll.why ? [roll.why] : []), ...roll.consequences]),
  );
}

/** @typedef {(action: (...given: any[]) => unknown) => (...given: any[]) => void} Guard */

/** @param {ShotAnswer} answer @param {Guard} act */
function pads({ roll: { next, original_dr: originalDr }, to_hit: toHit }, act) {
  if (!next) return null;
  const entering = (/** @type {string} */ purpose) => act((dice) => enter({ for: purpose, dice }));
  const ask = (/** @type {string} */ name, /** @type {string} */ number) =>
    h("h3.ask", `Tap the ${name}`, rule(number));
  // A PF's Check comes first, but the grid is what the player wants to see; tapping it passes the Check.
  const grid = toHit &&
    !originalDr && [
      next.for === "to_hit" ? ask(next.name, next.rule) : ask("To Hit DR, if it has passed", ""),
      twoDicePad("To Hit DR", entering("to_hit"), toHit),
      padKey(toHit),
    ];
  const pad = next.count === 1 ? oneDiePad : twoDicePad;
  return [next.for !== "to_hit" && [ask(next.name, next.rule), pad(next.name, entering(next.for))], grid];
}

/** What can follow a finished shot. @param {Roll} roll @param {Guard} act */
function onward(roll, act) {
  const { again } = roll;
  if (!again)
    return primary(
      "Next shot",
      act(() => change({})),
    );
  const fire = (/** @type {boolean} */ intensive) => act(() => fireAgain(again, intensive));
  const pickAnother = (/** @type {Side} */ side) => () => {
    fireAgain(again, false);
    pickUnit(side);
  };
  if (again.when === "never") return primary("Next firer", pickAnother("firer"));
  if (targetIsGone(roll)) return primary("Next target", pickAnother("target"));
  if (again.when === "after_repair")
    return primary(
      "Fire again, once repaired",
      act(() => repairAndFire(again)),
    );
  if (again.when === "now") return primary("Fire again", fire(again.intensive_fire));
  if (again.when === "later") return primary("Fire again, next phase", fire(false));
  return [primary("Fire again: Intensive Fire", fire(true)), button("Fire again, next phase", fire(false))];
}
