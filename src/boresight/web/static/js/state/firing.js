// Dice on the table: entering them, logging the finished shot, and carrying its results to the next.

import { call } from "../core/engine.js";
import { changed, flat, fromQuery, listed, toQuery } from "../core/fields.js";
import { redraw } from "../core/redraw.js";
import { address, setSituation } from "./address.js";
import { amend, entryNamed, record } from "./record.js";
import { isLogged, questionWithDice, recordedWeapon, rolls, withRolls } from "./situation.js";

/** How the engine's `again.when` is written in the record. */
const CONDITIONS = new Map([
  ["after_repair", "malfunctioned"],
  ["never", "disabled"],
]);

/** True from a tap on the dice until the record has caught up with it. */
export const table = { settling: false };

/** @param {Roll} roll */
export function targetIsGone(roll) {
  // With no Morale Level there is no `outcome`, though a Direct Hit on a Gun needs none.
  return ["burn", "eliminated"].includes(roll.outcome ?? roll.effect ?? "");
}

/** @param {Rolled} rolled */
export async function enter(rolled) {
  const fields = withRolls([...rolls(), rolled]);
  table.settling = true;
  setSituation(fields);
  /** @type {Partial<ShotView>} */
  const { answer, line } = await call("shot", questionWithDice(fields));
  if (answer && line && !answer.roll.next) log(fields, answer.roll, line.text);
  table.settling = false;
  redraw();
}

export function takeBackRoll() {
  if (isLogged()) unlog();
  setSituation(withRolls(rolls().slice(0, -1)));
}

/** Strike the last shot from the log, and set it up again with no dice. */
export function undoShot() {
  const shot = unlog();
  if (shot) setSituation(changed(fromQuery(shot.situation), { rolls: "" }));
}

function unlog() {
  const shot = record.value.log.pop();
  for (const [name, status] of Object.entries(shot?.before ?? {})) {
    const entry = entryNamed(name);
    if (entry) entry.status = status;
  }
  record.save();
  return shot;
}

/** @param {Fields} fields @param {Roll} roll @param {string} line */
function log(fields, roll, line) {
  const [firer, target] = [entryNamed(fields["firer.label"]), entryNamed(fields["target.label"])];
  const involved = [firer, target].flatMap((entry) =>
    entry ? [[entry.name, structuredClone(entry.status)]] : [],
  );
  amend((scenario) => {
    scenario.log.push({ line, situation: toQuery(fields), before: Object.fromEntries(involved) });
    if (firer && roll.again) {
      const weapon = weaponAfter(fields, roll.again, targetIsGone(roll) ? undefined : target);
      firer.status[fields["firer.weapon"] === "secondary" ? "secondary" : "main"] = weapon;
    }
    if (target) {
      target.status.destroyed ||= targetIsGone(roll);
      target.status.immobilized ||= Boolean(roll.again?.target.immobilized);
    }
  });
}

/** @param {Fields} fields @param {Again} again @param {Entry | undefined} target @returns {WeaponStatus} */
function weaponAfter(fields, { when, firer }, target) {
  const before = recordedWeapon(fields);
  const held = target && firer.acquisition ? { on: target.name, level: firer.acquisition } : null;
  return {
    condition: CONDITIONS.get(when) ?? before?.condition ?? "working",
    depleted: firer.depleted ?? [],
    low_ammo: Boolean(firer.low_ammo || fields["firer.low_ammo"] === "yes"),
    // A shot that never was (C8.9) says nothing of Acquisition, and leaves it where it lay.
    acquisition: firer.acquisition === undefined ? (before?.acquisition ?? null) : held,
  };
}

/** Set up the next shot at the same target. @param {Again} again @param {boolean} intensive */
export function fireAgain(again, intensive) {
  const carried = Object.entries(flat({ firer: again.firer, target: again.target }));
  // These are what the engine takes for granted, so the address need not spell them out.
  const plain = carried.map(([path, value]) => [path, ["0", "no", "stopped"].includes(value) ? "" : value]);
  const next = changed(address.situation, {
    ...Object.fromEntries(plain),
    intensive_fire: intensive ? "yes" : "",
    rolls: "",
  });
  setSituation(listed(next["firer.depleted"]).includes(next.ammo) ? changed(next, { ammo: "" }) : next);
}

/** @param {Again} again */
export function repairAndFire(again) {
  const weapon = recordedWeapon(address.situation);
  if (weapon) amend(() => (weapon.condition = "working"));
  fireAgain(again, false);
}
