// Entering a counter that is not in the catalogue, and keeping it on this device.

import { h } from "../core/dom.js";
import { call } from "../core/engine.js";
import { nested, parsed } from "../core/fields.js";
import { focusOn } from "../core/redraw.js";
import { start } from "../core/start.js";
import { address, setSituation } from "../state/address.js";
import { act, game } from "../state/game.js";
import { keepOwn, picked } from "../state/units.js";
import { primary, refusal } from "./basics.js";
import { blames, controlId, controls, localForm } from "./controls.js";
import { openSheet } from "./sheet.js";

/** Whatever was using the old figures of this counter gets the new. @param {Listed} listed */
async function corrected({ id, counter }) {
  const inShot = Object.entries(address.situation).filter(
    ([path, text]) => path.endsWith(".counter") && parsed(text).id === id,
  );
  if (inShot.length)
    setSituation({
      ...address.situation,
      ...Object.fromEntries(inShot.map(([path]) => [path, JSON.stringify(counter)])),
    });
  const inGame = (game.value.units ?? []).filter((unit) => unit.counter?.id === id);
  const replaced = (/** @type {Props} */ unit) => ({ do: "set", unit: unit.id, fields: { counter } });
  if (inGame.length) await act(...inGame.map(replaced));
}

/** @param {string} name @param {(unit: Picked) => void} onSaved */
export function openCounterForm(name, onSaved) {
  const form = localForm("counter", name ? { name } : {});
  const blamed = () => start.forms.counter.find((each) => blames(form.error, each));

  async function save() {
    const answer = await call("counter", nested(form.fields));
    form.error = answer.error;
    if (answer.error) return focusOn(`#${controlId(form, blamed()?.path ?? "save")}`);
    keepOwn(answer);
    await corrected(answer);
    onSaved(picked(answer));
  }

  openSheet("Enter a counter", () => [
    h("p.hint", "Copy what is printed, and leave the rest empty. The same name again replaces it."),
    controls(form, start.forms.counter),
    form.error && !blamed() && refusal(form.error),
    primary("Save and use", save, { id: controlId(form, "save") }),
  ]);
  focusOn(`#${controlId(form, "name")}`);
}
