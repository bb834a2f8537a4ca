// What an FFE does to the Shot screen's target.

import { h } from "../../core/dom.js";
import { nested } from "../../core/fields.js";
import { query } from "../../core/query.js";
import { start } from "../../core/start.js";
import { awaited, card, caveats } from "../../parts/basics.js";
import { controls, localForm } from "../../parts/controls.js";
import { effectOdds, effectWorking } from "../../parts/effect.js";
import { tile } from "../../parts/matchup.js";
import { address } from "../../state/address.js";
import { refereeOnly } from "../../state/referee.js";
import { question, scenario } from "../../state/situation.js";
import { described } from "../../state/units.js";
import { shotForm } from "../shot/conditions.js";

/** @type {(question: object) => Asked<Caveats & { effect: Effect | null }>} */
const askFire = query("ask");

const form = localForm("ffe");

export function ffeCard() {
  const ready = form.fields.caliber && described(address.situation, "target");
  const fire = ready
    ? askFire({ ask: "oba_fire", ...form.fields, ...nested(scenario()), target: question().target })
    : undefined;
  form.error = fire?.error;
  return card(
    "ffe",
    "FFE on a unit",
    tile("target"),
    controls(form, start.forms.ffe),
    controls(
      shotForm(),
      start.forms.shot.filter(({ path }) => path === "target.terrain"),
    ),
    fire
      ? awaited(fire, ({ effect, ...rest }) => [
          effect && [effectWorking(effect), !refereeOnly.value && effectOdds(effect)],
          caveats(rest),
        ])
      : h("p.hint", "Give a caliber and a target. Its other conditions are those of the Shot screen."),
  );
}
