// The Record screen: the scenario, each side's units, the batteries and the log.

import { h } from "../../core/dom.js";
import { button, card } from "../../parts/basics.js";
import { controls } from "../../parts/controls.js";
import { openPicker } from "../../parts/picker.js";
import { go } from "../../state/address.js";
import { undoShot } from "../../state/firing.js";
import { dismiss, notify } from "../../state/notices.js";
import { amend, enlist, record, sideName } from "../../state/record.js";
import { change } from "../../state/situation.js";
import { showBattery } from "../oba/index.js";
import { entryRow } from "./entry.js";
import { catalogueCard, filesCard } from "./files.js";

/** @type {Control[]} */
const HEADING = [
  { path: "title", label: "Title", style: "text" },
  { path: "date", label: "Date", style: "text", hint: "6/44" },
];

export function recordScreen() {
  return h(
    "div.columns",
    h("div.column", scenarioCard(), [0, 1].map(sideCard), batteriesCard()),
    h("div.column", logCard(), filesCard(), catalogueCard()),
  );
}

function scenarioCard() {
  const { title, date } = record.value;
  const edit = (/** @type {Fields} */ changes) => {
    amend((scenario) => Object.assign(scenario, changes));
    if ("date" in changes) change({ date: changes.date });
  };
  return card(
    "scenario",
    "Scenario",
    controls({ id: "scenario", fields: { title, date }, change: edit }, HEADING),
  );
}

/** @param {number} side */
function sideCard(side) {
  const { name, units } = record.value.sides[side];
  const rename = (/** @type {Fields} */ changes) =>
    amend((scenario) => (scenario.sides[side].name = changes.name));
  return card(
    `side-${side}`,
    sideName(side),
    controls({ id: `side-${side}`, fields: { name }, change: rename }, [
      { path: "name", label: "Name of this side", style: "text" },
    ]),
    units.length
      ? h(
          "div.folds",
          units.map((entry, place) => entryRow(entry, side, place)),
        )
      : h("p.hint", "Units added here are one tap away on the Shot screen."),
    h(
      "div.actions",
      button("Add a unit", () => openPicker(`Add to ${sideName(side)}`, (unit) => enlist(side, unit))),
    ),
  );
}

function batteriesCard() {
  const open = (/** @type {string | null} */ name) => () => {
    showBattery(name);
    go("oba");
  };
  const rows = record.value.batteries.map((battery) =>
    h(
      "li",
      { key: battery.name },
      h("span", battery.name),
      button("Open", open(battery.name), { "aria-label": `Open ${battery.name}` }),
      button("Remove", () => removeBattery(battery), { "aria-label": `Remove ${battery.name}` }),
    ),
  );
  return card(
    "batteries",
    "Batteries",
    rows.length > 0 && h("ul.rows", rows),
    h("div.actions", button("Add a battery", open(null))),
  );
}

/** @param {Battery} gone */
function removeBattery(gone) {
  amend((scenario) => (scenario.batteries = scenario.batteries.filter((battery) => battery !== gone)));
  const putBack = () => {
    amend((scenario) => scenario.batteries.push(gone));
    dismiss("removed");
  };
  notify("removed", `${gone.name} is removed.`, ["Put it back", putBack]);
}

function logCard() {
  const { log } = record.value;
  const shots = log.map(({ line }, index) => {
    const [first, ...rest] = line.split("; ");
    const result = rest.at(-1)?.startsWith("rolled") ? rest.pop() : "";
    return h("li", { key: index }, h("b", first), h("span", result), h("small", rest.join("; ")));
  });
  return card(
    "log",
    "Log of shots",
    log.length
      ? [
          h("div.actions", button("Undo the last shot", undoShot)),
          h("ol.log", { reversed: true }, shots.reverse()),
        ]
      : h("p.hint", "A shot is logged when its last die has been entered."),
  );
}
