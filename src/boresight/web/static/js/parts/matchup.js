// Who fires at whom, and from how far: the top of the Shot and Advice screens.

import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { address } from "../state/address.js";
import { entries, record, sideName } from "../state/record.js";
import { change, choose, swap } from "../state/situation.js";
import { described } from "../state/units.js";
import { button, icon } from "./basics.js";
import { chip } from "./controls.js";
import { openPicker } from "./picker.js";

const SWAP = "M7 4 3 8l4 4M3 8h15m-1 4 4 4-4 4m4-4H6";

/** Which side of the record fires, until its firer has been picked. */
let presumedSide = 0;

/** @param {Side} side */
export function pickUnit(side) {
  openPicker(side === "firer" ? "Firer" : "Target", ({ unit }) => choose(side, unit), {
    mustBeArmed: side === "firer",
  });
}

/** What must still be given before there is a shot to speak of. */
export function missing() {
  const fields = address.situation;
  if (!described(fields, "firer")) return "Pick a firer.";
  if (!described(fields, "target")) return "Pick a target.";
  return fields.range?.trim() || fields["firer.hex"] ? "" : "Set the range.";
}

/** @param {Fault} [fault] */
export function matchup(fault) {
  return h(
    "section.card.matchup",
    { "aria-label": "Who fires at whom" },
    h("div.duo", tile("firer", fault), tile("target", fault)),
    h(
      "div.range-row",
      range(fault),
      button(icon(SWAP), returnFire, { "aria-label": "Swap firer and target" }),
    ),
    entries().length > 0 && record.value.sides.map((_, side) => roster(side)),
  );
}

/** @param {Side} side @param {Fault} [fault] */
export function tile(side, fault) {
  const unit = described(address.situation, side);
  const blamed = ["unit", "gun", "counter"].some((name) => fault?.field?.startsWith(`${side}.${name}`));
  return h(
    "button.tile",
    {
      type: "button",
      id: `pick-${side}`,
      "data-empty": !unit,
      "data-blamed": blamed,
      onclick: () => pickUnit(side),
    },
    h("span.label", side === "firer" ? "Firer" : "Target"),
    h("b", unit?.name ?? "Pick…"),
    unit?.summary && h("small", unit.summary),
  );
}

/** @param {Fault} [fault] */
function range(fault) {
  const typed = address.situation.range ?? "";
  const step = (/** @type {number} */ by) => () =>
    change({ range: String(Math.max((parseInt(typed, 10) || 0) + by, 0)) });
  return h(
    "div.stepper",
    h("label.label", { for: "shot-range" }, "Range"),
    button("−", step(-1), { "aria-label": "One hex nearer" }),
    h("input", {
      id: "shot-range",
      value: typed,
      inputmode: "numeric",
      autocomplete: "off",
      "aria-invalid": fault?.field === "range" && Boolean(typed),
      onfocus: (/** @type {Props} */ event) => event.target.select(),
      oninput: (/** @type {Props} */ event) => change({ range: event.target.value }),
    }),
    button("+", step(1), { "aria-label": "One hex further" }),
  );
}

function firingSide() {
  const sideOf = (/** @type {Side} */ role) =>
    record.value.sides.findIndex(({ units }) =>
      units.some(({ name }) => name === address.situation[`${role}.label`]),
    );
  if (sideOf("firer") >= 0) return sideOf("firer");
  return sideOf("target") >= 0 ? 1 - sideOf("target") : presumedSide;
}

function returnFire() {
  presumedSide = 1 - firingSide();
  swap();
  redraw();
}

/** One side's units, each a single tap from being the firer or the target. @param {number} side */
function roster(side) {
  const role = side === firingSide() ? "firer" : "target";
  const title = `${sideName(side)}: ${role}`;
  const pick = (/** @type {Entry} */ { name, unit }) => {
    const chosen = name === address.situation[`${role}.label`];
    return chip(name, chosen, () => chosen || choose(role, { ...unit, label: name }), { key: name });
  };
  const picks = record.value.sides[side].units.filter(({ status }) => !status.destroyed).map(pick);
  return (
    picks.length > 0 &&
    h(
      "div.roster",
      { key: side, role: "group", "aria-label": title },
      h("span.label", title),
      h("div.chips", picks),
    )
  );
}
