// One unit of the record: its breakdowns, ammunition and Acquisition.

import { h } from "../../core/dom.js";
import { listed } from "../../core/fields.js";
import { ammoName, start } from "../../core/start.js";
import { button } from "../../parts/basics.js";
import { chip, controls } from "../../parts/controls.js";
import { amend, record, strikeOff } from "../../state/record.js";
import { followRecord } from "../../state/situation.js";

/** @param {() => unknown} edit */
function correct(edit) {
  amend(edit);
  followRecord();
}

/** @param {Entry} entry @param {number} side @param {number} place */
export function entryRow(entry, side, place) {
  const { name, status } = entry;
  const enemies = record.value.sides[1 - side].units.map((each) => each.name);
  const id = `unit-${side}-${place}`;
  const flag = (/** @type {string} */ label, /** @type {"immobilized" | "destroyed"} */ field) =>
    chip(label, status[field], () => correct(() => (status[field] = !status[field])));
  return h(
    "details.fold",
    { key: name, "data-destroyed": status.destroyed },
    h("summary", h("span", h("b", name), h("small", inBrief(status)))),
    weaponControls(id, status.main, enemies),
    status.secondary && [
      h("h3", "Secondary Armament"),
      weaponControls(`${id}-secondary`, status.secondary, enemies),
    ],
    h(
      "div.chips.state",
      flag("Immobilized", "immobilized"),
      flag("Destroyed", "destroyed"),
      button("Remove", () => strikeOff(entry)),
    ),
  );
}

/** @param {Status} status */
function inBrief({ main, secondary, immobilized, destroyed }) {
  const second = secondary ? weaponInBrief(secondary).map((word) => `Secondary: ${word}`) : [];
  return destroyed
    ? "destroyed"
    : [immobilized && "immobilized", ...weaponInBrief(main), ...second].filter(Boolean).join(" · ");
}

/** @param {WeaponStatus} weapon */
function weaponInBrief({ condition, depleted, low_ammo: low, acquisition }) {
  return [
    condition !== "working" && condition,
    low && "Low Ammo",
    depleted.length > 0 && `no ${depleted.map(ammoName).join(", ")}`,
    acquisition && `Acquisition −${acquisition.level} on ${acquisition.on}`,
  ].filter(Boolean);
}

/** @param {string} id @param {WeaponStatus} weapon @param {string[]} enemies */
function weaponControls(id, weapon, enemies) {
  const { acquisition } = weapon;
  /** @type {Fields} */
  const fields = {
    condition: weapon.condition,
    depleted: weapon.depleted.join(","),
    on: acquisition?.on ?? "",
    level: String(acquisition?.level ?? 1),
    low_ammo: weapon.low_ammo ? "yes" : "no",
  };
  const change = (/** @type {Fields} */ changes) => {
    const { condition, depleted, on, level, low_ammo: low } = { ...fields, ...changes };
    const held = on ? { on, level: Number(level) } : null;
    correct(() =>
      Object.assign(weapon, {
        condition,
        depleted: listed(depleted),
        acquisition: held,
        low_ammo: low === "yes",
      }),
    );
  };
  /** @type {Control[]} */
  const list = [
    {
      path: "condition",
      label: "Its weapon is",
      style: "menu",
      choices: [
        ["working", "Working"],
        ["malfunctioned", "Malfunctioned"],
        ["disabled", "Disabled"],
      ],
    },
    {
      path: "on",
      label: "Has acquired",
      style: "menu",
      choices: [["", "Nothing"], ...enemies.map((name) => /** @type {[string, string]} */ ([name, name]))],
    },
    { path: "level", label: "Acquisition", style: "one", choices: start.acquisition.slice(1) },
    {
      path: "depleted",
      label: "Has run out of",
      style: "any",
      choices: start.ammo.filter(([ammo]) => ammo !== "ife"),
    },
    { path: "low_ammo", label: "Low Ammo", style: "switch" },
  ];
  return controls(
    { id, fields, change },
    list.filter(({ path }) => acquisition || path !== "level"),
  );
}
