// The OBA screen: the game's batteries, the procedure for one of them, and where its rounds may land.

import { h } from "../../core/dom.js";
import { call } from "../../core/engine.js";
import { nested } from "../../core/fields.js";
import { redraw } from "../../core/redraw.js";
import { start } from "../../core/start.js";
import { spelled } from "../../core/words.js";
import { card, caveats, primary, refusal } from "../../parts/basics.js";
import { blames, chip, controls, localForm } from "../../parts/controls.js";
import { batteries, game, setBatteries } from "../../state/game.js";
import { Kept } from "../../state/kept.js";
import { ffeCard } from "./ffe.js";
import { landingCard } from "./landing.js";
import { procedureCards } from "./procedure.js";

const COMMON_FIELDS = 4;

const form = localForm("battery");
/** The battery in view, by name; `null` while a new one is being described. */
const chosen = new Kept("battery", "the battery in view", /** @type {string | null} */ (""), () => true);
/** What the engine assumed when it set a battery up, by its name. @type {Map<string, Caveats>} */
const assumed = new Map();

/** @param {string | null} name */
export function showBattery(name) {
  chosen.save(name);
}

export function obaScreen() {
  const all = batteries();
  const battery =
    chosen.value === null ? undefined : (all.find(({ name }) => name === chosen.value) ?? all[0]);
  const tabs = all.map((each) =>
    chip(each.name, each === battery, () => showBattery(each.name), { key: each.name }),
  );
  const notes = battery && assumed.get(battery.name);
  return h(
    "div.columns",
    h(
      "div.column",
      all.length > 0 &&
        h(
          "div.chips",
          { role: "group", "aria-label": "Batteries" },
          tabs,
          chip("New battery", !battery, () => showBattery(null)),
        ),
      battery ? procedureCards(battery, notes && caveats(notes)) : newBattery(),
    ),
    h("div.column", landingCard(battery), ffeCard(battery)),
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
    h("div.actions", { "data-once": true }, primary("Start the battery", begin)),
  );
}

async function begin() {
  const answer = await call("ask", {
    ask: "oba_step",
    battery: { date: game.value.date, ...nested(form.fields) },
  });
  form.error = answer.error && { ...answer.error, field: answer.error.field?.replace("battery.", "") };
  if (answer.error) return redraw();
  const called = spelled(`${form.fields.nationality ?? ""} battery`.trim());
  const names = [called, ...batteries().map((_, place) => `${called} ${place + 2}`)];
  const name = names.find((each) => !batteries().some((battery) => battery.name === each)) ?? called;
  assumed.set(name, answer);
  if (await setBatteries([...batteries(), { name, state: answer.state }])) showBattery(name);
}
