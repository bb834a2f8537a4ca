// The scenario record (C8): who is in play, what has happened to them, and the log of shots.

import { Kept } from "./kept.js";

const FORMAT = "boresight-scenario";
const VERSION = 1;

/** @returns {Scenario} */
export function blankRecord() {
  const sides = [0, 1].map(() => ({ name: "", units: [] }));
  return { format: FORMAT, version: VERSION, title: "", date: "", sides, batteries: [], log: [] };
}

/** @returns {WeaponStatus} */
export function soundWeapon() {
  return { condition: "working", depleted: [], low_ammo: false, acquisition: null };
}

/** Enough to draw it. A file is checked in full, by the engine. @param {Scenario} stored */
function isSound(stored) {
  return (
    stored.format === FORMAT &&
    stored.version === VERSION &&
    stored.sides.length === 2 &&
    stored.sides.every((side) => side.units.every((entry) => entry.unit && entry.status.main.depleted)) &&
    stored.batteries.every((battery) => battery.state.battery) &&
    stored.log.every((shot) => shot.before)
  );
}

export const record = new Kept("record", "the scenario record", blankRecord(), isSound);

/** The record that the last import or fresh start replaced. */
export const previous = new Kept(
  "previous",
  "the previous record",
  /** @type {Scenario | null} */ (null),
  isSound,
);

/** @param {Scenario} scenario */
export function replaceRecord(scenario) {
  if (JSON.stringify(record.value) !== JSON.stringify(blankRecord())) previous.save(record.value);
  record.save(scenario);
}

/** @param {(scenario: Scenario) => void} edit */
export function amend(edit) {
  edit(record.value);
  record.save();
}

export function entries() {
  return record.value.sides.flatMap((side) => side.units);
}

/** @param {string | undefined} name */
export function entryNamed(name) {
  return entries().find((entry) => entry.name === name);
}

/** @param {number} side */
export function sideName(side) {
  return record.value.sides[side].name.trim() || `Side ${side + 1}`;
}

/** `name`, or else with the first free letter, as on a counter. @param {string} name @param {string[]} taken */
export function distinct(name, taken) {
  const marks = [..."BCDEFGHIJKLMNOPQRSTUVWXYZ", ...taken.map((_, index) => index + 27)];
  return (
    [name, ...marks.map((mark) => `${name.slice(0, 190)} ${mark}`)].find((each) => !taken.includes(each)) ??
    name
  );
}

/** @param {number} side @param {Picked} picked */
export function enlist(side, { name, unit }) {
  const status = { main: soundWeapon(), secondary: null, immobilized: false, destroyed: false };
  const entry = {
    name: distinct(
      name,
      entries().map((each) => each.name),
    ),
    unit,
    status,
  };
  amend((scenario) => scenario.sides[side].units.push(entry));
}

/** @param {Entry} gone */
export function strikeOff(gone) {
  amend((scenario) => {
    for (const side of scenario.sides) side.units = side.units.filter((entry) => entry !== gone);
    // Its name is free again, and the next unit to take it must not inherit its past.
    for (const shot of scenario.log) delete shot.before[gone.name];
    for (const weapon of entries().flatMap(({ status }) => [status.main, status.secondary])) {
      if (weapon?.acquisition?.on === gone.name) weapon.acquisition = null;
    }
  });
}
