// What an FFE does to one unit. It starts from the Shot screen's target, and changes nothing there.

import { h } from "../../core/dom.js";
import { changed, flat, moved, nested } from "../../core/fields.js";
import { query } from "../../core/query.js";
import { redraw } from "../../core/redraw.js";
import { start } from "../../core/start.js";
import { spelled } from "../../core/words.js";
import { awaited, button, card, caveats, notes, rule } from "../../parts/basics.js";
import { controls, localForm } from "../../parts/controls.js";
import { oneDiePad, twoDicePad } from "../../parts/dice.js";
import { effectOdds, effectWorking } from "../../parts/effect.js";
import { openPicker } from "../../parts/picker.js";
import { refereeOnly } from "../../state/referee.js";
import { lone, scenario } from "../../state/situation.js";
import { described } from "../../state/units.js";
import { missionOf } from "./procedure.js";

/** @type {(question: object) => Asked<Caveats & { effect: Effect | null, roll: Roll }>} */
const askFire = query("ask");

/** @type {Control} */
const MORALE = { path: "target.morale", label: "Target's Morale", style: "number" };

const typed = localForm("ffe");
/** A unit picked here, in place of the Shot screen's. @type {Fields | undefined} */
let picked;
/** They belong to the attack that they were rolled for. */
let dice = { attack: "", rolled: /** @type {Rolled[]} */ ([]) };

/** @param {Battery | undefined} battery */
export function ffeCard(battery) {
  const target =
    picked ??
    changed(moved(lone(), "target", "target"), { "target.hex": "", "target.ca": "", "target.tca": "" });
  const mission = (battery && missionOf(battery)) ?? "";
  const fields = changed({ ...target, mission, ...typed.fields }, {});
  const attack = { ask: "oba_fire", ...nested({ ...scenario(), ...fields }) };
  if (dice.attack !== JSON.stringify(attack)) dice = { attack: JSON.stringify(attack), rolled: [] };
  const unit = described(fields, "target");
  const fire = fields.caliber && unit ? askFire({ ...attack, dice: { more: dice.rolled } }) : undefined;
  /** @type {Form} */
  const form = {
    id: typed.id,
    fields,
    error: fire?.error,
    change(changes) {
      typed.fields = { ...typed.fields, ...changes };
      redraw();
    },
  };
  const pick = () => openPicker("Target", (chosen) => (picked = flat(chosen.unit, "target.")));
  return card(
    "ffe",
    "FFE on a unit",
    h(
      "button.tile",
      { type: "button", id: "pick-target", onclick: pick },
      h("span.label", "Target"),
      h("b", unit?.name ?? "Pick…"),
    ),
    controls(form, [
      ...start.forms.ffe,
      ...start.forms.shot.filter(({ path }) => path === "target.terrain"),
      MORALE,
    ]),
    fire
      ? awaited(fire, ({ effect, roll, ...rest }) => [
          effect && [
            effectWorking(effect),
            rolling(roll, fire.fresh),
            !refereeOnly.value && effectOdds(effect),
          ],
          caveats(rest),
        ])
      : h("p.hint", "Give a caliber and a target."),
  );
}

/** @param {Roll} roll @param {boolean} fresh */
function rolling({ next, original_dr: original, final_dr: final, effect, outcome, consequences }, fresh) {
  const set = (/** @type {Rolled[]} */ rolled) => {
    if (fresh) dice.rolled = rolled;
    redraw();
  };
  const results = [...new Set([effect, outcome])].flatMap((name) => (name ? [spelled(name)] : []));
  const pad = next?.count === 1 ? oneDiePad : twoDicePad;
  return h(
    "div.rolling",
    { "data-once": true },
    original &&
      h(
        "div.verdict",
        h("p.result", results.join(" → ")),
        h("p", `Original DR ${original} · Final DR ${final}`),
        notes(consequences),
      ),
    next && [
      h("h3.ask", `Tap the ${next.name}`, rule(next.rule)),
      pad(next.name, (faces) => set([...dice.rolled, { for: next.for, dice: faces }])),
    ],
    dice.rolled.length > 0 &&
      h(
        "div.actions",
        button("Take back", () => set(dice.rolled.slice(0, -1))),
      ),
  );
}
