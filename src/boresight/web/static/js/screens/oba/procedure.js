// One battery, a step at a time. The engine says what has happened and what may be done next.

import { h } from "../../core/dom.js";
import { call } from "../../core/engine.js";
import { query } from "../../core/query.js";
import { focusOn, redraw } from "../../core/redraw.js";
import { sentence } from "../../core/words.js";
import { awaited, button, card, notes, primary, refusal, rule } from "../../parts/basics.js";
import { controls, localForm } from "../../parts/controls.js";
import { oneDiePad, twoDicePad } from "../../parts/dice.js";
import { batteries, setBatteries } from "../../state/game.js";

/** @type {(question: object) => Asked<BatteryStep>} */
const askStep = query("ask");

const typed = localForm("oba");
/** The last step's answer, which alone says what the engine rolled. @type {BatteryStep | undefined} */
let latest;
/** An action that is waiting for its dice, chit or number. @type {Action | undefined} */
let pending;
/** @type {Fault | undefined} */
let fault;
/** Sends once more the step that could not be sent. @type {() => unknown} */
let again = () => {};
let busy = false;

/** @param {Battery} battery @returns {Asked<BatteryStep>} */
function stepOf(battery) {
  const isLatest = JSON.stringify(latest?.state) === JSON.stringify(battery.state);
  return isLatest ? { answer: latest, fresh: !busy } : askStep({ ask: "oba_step", state: battery.state });
}

/** The kind of Fire Mission under way, as the FFE's form spells it. @param {Battery} battery */
export function missionOf(battery) {
  const mission = stepOf(battery).answer?.status.mission;
  return mission === "concentration" ? "" : mission;
}

/** @param {Battery} battery @param {Child} footnotes */
export function procedureCards(battery, footnotes) {
  const asked = stepOf(battery);
  const send = (/** @type {object} */ move) => asked.fresh && !busy && play(battery, move);
  return [
    card(
      "procedure",
      "Procedure",
      h(
        "div.rolling",
        { "data-once": true, "aria-busy": busy },
        awaited(asked, (step) => procedure(step, send)),
      ),
    ),
    card("pile", "Draw Pile", awaited(asked, pile), footnotes),
  ];
}

/** @param {Battery} battery @param {object} move */
async function play(battery, move) {
  busy = true;
  redraw();
  const answer = await call("ask", { ask: "oba_step", state: battery.state, ...move });
  const stepped = (/** @type {Battery} */ each) =>
    each.name === battery.name ? { ...each, state: answer.state } : each;
  if (!answer.error && (await setBatteries(batteries().map(stepped))))
    [latest, pending, typed.fields] = [answer, undefined, {}];
  [busy, fault, again] = [false, answer.error, () => play(battery, move)];
  focusOn("#oba-prompt");
}

/** @param {Action | undefined} action */
function hold(action) {
  pending = action;
  focusOn("#oba-prompt");
}

/** @param {BatteryStep} step @param {(move: object) => unknown} send */
function procedure(step, send) {
  const only = step.actions.length === 1 && step.actions[0].input ? step.actions[0] : undefined;
  const waiting = step.actions.find((action) => action === pending) ?? only;
  const offer = (/** @type {Action} */ action) =>
    h(
      "button.option",
      { type: "button", onclick: () => (action.input ? hold(action) : send({ action: action.name })) },
      h("span", action.label),
      rule(action.rule),
    );
  return [
    h("div.events", { role: "status" }, notes(step.events.map(({ text, rule }) => ({ reason: text, rule })))),
    h("p.lead", { id: "oba-prompt", tabindex: -1 }, step.prompt.text, " ", rule(step.prompt.rule)),
    waiting ? valueFor(waiting, send) : h("div.options", step.actions.map(offer)),
    fault &&
      (fault.kind === "unreachable"
        ? [h("p.warning", fault.message), primary("Try again", again)]
        : refusal(fault)),
    h(
      "div.actions",
      waiting && !only && button("Back", () => hold(undefined)),
      button("Undo step", () => send({ undo: true }), { disabled: !step.can_undo }),
    ),
  ];
}

/** @param {Action} action @param {(move: object) => unknown} send */
function valueFor({ name, input }, send) {
  if (!input) return null;
  const give = (/** @type {unknown} */ value) => send({ action: { name, value } });
  /** @type {Record<string, () => Child>} */
  const ways = {
    dice: () => twoDicePad(input.label, give),
    die: () => oneDiePad(input.label, ([face]) => give(face)),
    chit: () =>
      h(
        "div.actions",
        input.choices?.map((color) =>
          button([h("span.chit", { "data-color": color }), sentence(color)], () => give(color)),
        ),
      ),
    number: () => [
      controls(typed, [
        {
          path: "value",
          label: input.least === undefined ? "Number" : `From ${input.least} to ${input.most}`,
          style: "number",
        },
      ]),
      primary("Enter", () => give(typed.fields.value)),
    ],
  };
  return [
    h("h3.ask", input.label),
    ways[input.kind](),
    input.random && button(input.kind === "chit" ? "Draw for me" : "Roll for me", () => give(undefined)),
  ];
}

/** @param {BatteryStep} step */
function pile({ status, summary }) {
  const chits = (/** @type {"black" | "red"} */ color) =>
    Array.from({ length: status[color] }, () =>
      h("span.chit", { "data-color": color }, color[0].toUpperCase()),
    );
  return [
    h("div.chits", { "aria-hidden": true }, chits("black"), chits("red")),
    h(
      "ul.plain",
      summary.map((line) => h("li", line)),
    ),
  ];
}
