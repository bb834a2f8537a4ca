// The shot being described: changing it, and turning it into a question.

import { changed, cleared, flat, listed, moved, nested, toQuery } from "../core/fields.js";
import { start } from "../core/start.js";
import { address, setSituation } from "./address.js";
import { entryNamed, record, soundWeapon } from "./record.js";

/** The fields that say what a unit is, rather than where it is or what it is doing. */
export const IDENTITY = ["label", "unit", "counter", "kind", "gun"];
const DECLARED = [
  "ammo",
  "target_type",
  "intensive_fire",
  "deliberate_immobilization",
  "underbelly",
  "overrun_prevention",
];
const AIM = ["firer.acquisition", "firer.hexspines", "firer.turret_hexspines", "firer.bore_sighted"];

/** The situation as a question, without its dice. @param {Fields} [fields] */
export function question(fields = address.situation) {
  return { firer: {}, target: {}, ...nested(changed(fields, { rolls: "" })) };
}

/** The date, weather and rulings, which every question about this situation takes. @returns {Fields} */
export function scenario() {
  const entries = Object.entries(address.situation);
  return Object.fromEntries(entries.filter(([path]) => start.scenario.includes(path.split(".")[0])));
}

/** @param {Fields} [fields] @returns {Rolled[]} */
export function rolls(fields = address.situation) {
  return listed(fields.rolls).map((roll) => {
    const [purpose, dice = ""] = roll.split(":");
    return { for: purpose, dice: [...dice].map(Number) };
  });
}

/** @param {Rolled[]} rolled @returns {Fields} */
export function withRolls(rolled) {
  return changed(address.situation, {
    rolls: rolled.map((roll) => `${roll.for}:${roll.dice.join("")}`).join(","),
  });
}

/** @param {Fields} [fields] */
export function questionWithDice(fields = address.situation) {
  return { ...question(fields), dice: { more: rolls(fields) } };
}

/** Whether the shot on the screen is the last one in the log. */
export function isLogged() {
  return record.value.log.at(-1)?.situation === toQuery(address.situation);
}

/** Any change makes it another shot, so the dice are picked up. @param {Fields} changes */
export function change(changes) {
  const before = address.situation;
  const after = changed(before, { ...changes, rolls: "" });
  // A finished shot has changed the record, and each weapon has a record of its own.
  const outdated = isLogged() || "firer.weapon" in changes;
  setSituation(outdated ? changed(after, { ...recorded(after), ...changes, rolls: "" }) : after);
}

/** Put a unit on one side, leaving behind all that was said of the last. @param {Side} side @param {Props} unit */
export function choose(side, unit) {
  const before = address.situation;
  // What was set before any unit was picked was meant for this one.
  const replacing = IDENTITY.some((name) => `${side}.${name}` in before);
  const stale = replacing ? [...Object.keys(moved(before, side, side)), ...DECLARED, ...AIM, "rolls"] : [];
  const after = changed(before, { ...cleared(stale), ...flat(unit, `${side}.`) });
  setSituation(changed(after, recorded(after)));
}

/** Return fire: each unit keeps what it is and where it stands. */
export function swap() {
  const before = address.situation;
  const shared = Object.entries(before).filter(([path]) => ["range", "hindrance"].includes(path));
  const after = {
    ...Object.fromEntries(shared),
    ...scenario(),
    ...lasting(before, "firer", "target"),
    ...lasting(before, "target", "firer"),
  };
  setSituation(changed(after, recorded(after)));
}

/** @param {Fields} fields @param {Side} from @param {Side} to */
function lasting(fields, from, to) {
  const entries = Object.entries(moved(fields, from, to));
  return Object.fromEntries(entries.filter(([path]) => start.lasting.includes(path.split(".")[1])));
}

export function startAfresh() {
  setSituation(changed({}, { date: record.value.date }));
}

/** What the record says of the weapon that is firing. @param {Fields} fields */
export function recordedWeapon(fields) {
  const status = entryNamed(fields["firer.label"])?.status;
  return (
    status && (fields["firer.weapon"] === "secondary" ? (status.secondary ?? soundWeapon()) : status.main)
  );
}

/** The fields that the scenario record decides. @param {Fields} fields @returns {Fields} */
export function recorded(fields) {
  const weapon = recordedWeapon(fields);
  const target = entryNamed(fields["target.label"]);
  const held = target && weapon?.acquisition?.on === target.name ? String(weapon.acquisition.level) : "";
  return {
    ...(record.value.date && (weapon || target || !fields.date) && { date: record.value.date }),
    ...(weapon && {
      "firer.depleted": weapon.depleted.join(","),
      "firer.low_ammo": weapon.low_ammo ? "yes" : "",
    }),
    ...(weapon?.depleted.includes(fields.ammo) && { ammo: "" }),
    ...(weapon && target && { "firer.acquisition": held }),
    ...(target && { "target.immobilized": target.status.immobilized ? "yes" : "" }),
  };
}

/** Bring the shot into line after the record has been changed by hand. */
export function followRecord() {
  const after = changed(address.situation, recorded(address.situation));
  // Dice on the table belong to the shot as it was declared.
  if (!after.rolls) setSituation(after);
}
