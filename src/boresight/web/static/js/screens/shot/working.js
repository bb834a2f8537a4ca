// Every step from the chart's number to the final one, each with its rule.

import { h } from "../../core/dom.js";
import { inWords, sentence, signed } from "../../core/words.js";
import { card, notes } from "../../parts/basics.js";
import { effectWorking, modifiers, orNone, step, sum, total } from "../../parts/effect.js";

/** @param {ShotAnswer} answer */
export function workingCard({ pf_check: check, to_hit: toHit, effect, weapon, assumptions, warnings }) {
  return card(
    "working",
    "The working",
    warnings.map((line) => h("p.warning", h("strong", "Check: "), inWords(line))),
    check && sum("PF Check", modifiers(check.modifiers), total("drm", signed(check.drm))),
    toHit && toHitWorking(toHit),
    effect && effectWorking(effect),
    weaponWorking(weapon),
    assumptions.length > 0 &&
      h(
        "div.sum",
        h("h3", "Assumed"),
        h(
          "ul.plain",
          assumptions.map((line) => h("li", sentence(line))),
        ),
      ),
  );
}

/** The TH# and the DRM are summed apart, because a Critical Hit depends on which is which. @param {ToHit} toHit */
function toHitWorking(toHit) {
  return [
    sum(
      "To Hit Number",
      step(toHit.color ? `Basic TH#, ${toHit.color}` : "Basic TH#", toHit.basic_th),
      modifiers(toHit.modifications),
      total("Modified TH#", orNone(toHit.modified_th)),
    ),
    sum("To Hit DRM", modifiers(toHit.modifiers), total("Total DRM", signed(toHit.drm))),
    notes([...(toHit.immune ? [toHit.immune] : []), ...toHit.waived]),
  ];
}

/** @param {Weapon} weapon */
function weaponWorking(weapon) {
  const from = (/** @type {string} */ label, /** @type {number | null | undefined} */ number) =>
    number ? step(label, `≥${number}`) : null;
  return sum(
    "The weapon",
    modifiers(weapon.rof_modifiers),
    step("ROF", weapon.rof || "none"),
    modifiers(weapon.breakdown_modifiers),
    from("Low Ammo on an Original DR of", weapon.low_ammo),
    from("Malfunctions on an Original DR of", weapon.malfunction),
    from("Disabled on an Original DR of", weapon.disabled),
    weapon.depletion ? step("Depletion Number", weapon.depletion) : null,
  );
}
