// The OBA screen: the record's batteries, the procedure for one of them, and where its rounds may land.

import { h } from "../../core/dom.js";
import { call } from "../../core/engine.js";
import { nested } from "../../core/fields.js";
import { redraw } from "../../core/redraw.js";
import { start } from "../../core/start.js";
import { spelled } from "../../core/words.js";
import { card, caveats, primary, refusal } from "../../parts/basics.js";
import { blames, chip, controls, localForm } from "../../parts/controls.js";
import { amend, distinct, record } from "../../state/record.js";
import { ffeCard } from "./ffe.js";
import { landingCard } from "./landing.js";
import { procedureCards } from "./procedure.js";

const COMMON_FIELDS = 4;

const form = localForm("battery");
/** The battery in view, by name; `null` while a new one is being described. @type {string | null | undefined} */
let chosen;
/** What the engine assumed when it set a battery up. @type {WeakMap<Battery, Caveats>} */
const assumed = new WeakMap();

/** @param {string | null} name */
export function showBattery(name) {
  chosen = name;
  redraw();
}

export function obaScreen() {
  const { batteries } = record.value;
  const battery =
    chosen === null ? undefined : (batteries.find(({ name }) => name === chosen) ?? batteries[0]);
  const tabs = batteries.map((each) =>
    chip(each.name, each === battery, () => showBattery(each.name), { key: each.name }),
  );
  const notes = battery && assumed.get(battery);
  return h(
    "div.columns",
    h(
      "div.column",
      batteries.length > 0 &&
        h(
          "div.chips",
          { role: "group", "aria-label": "Batteries" },
          tabs,
          chip("New battery", !battery, () => showBattery(null)),
        ),
      battery ? procedureCards(battery, notes && caveats(notes)) : newBattery(),
    ),
    h("div.column", landingCard(battery), ffeCard()),
  );
}

function newBattery() {
  const [common, rest] = [
    start.forms.battery.slice(0, COMMON_FIELDS),
    start.forms.battery.slice(COMMON_FIELDS),
  ];
  const inRest = rest.some((each) => blames(form.error, each));
  return card(
    "new-battery",
    "New battery",
    controls(form, common),
    h(
      "details.fold",
      { open: inRest },
      h("summary", "Ammunition, chits and special rules"),
      controls(form, rest),
    ),
    form.error && !start.forms.battery.some((each) => blames(form.error, each)) && refusal(form.error),
    primary("Start the battery", begin),
  );
}

async function begin() {
  const answer = await call("ask", {
    ask: "oba_step",
    battery: { date: record.value.date, ...nested(form.fields) },
  });
  form.error = answer.error && { ...answer.error, field: answer.error.field?.replace("battery.", "") };
  if (answer.error) return redraw();
  const taken = record.value.batteries.map(({ name }) => name);
  const battery = {
    name: distinct(spelled(`${form.fields.nationality ?? ""} battery`.trim()), taken),
    state: answer.state,
  };
  assumed.set(battery, answer);
  amend((scenario) => scenario.batteries.push(battery));
  showBattery(battery.name);
}
