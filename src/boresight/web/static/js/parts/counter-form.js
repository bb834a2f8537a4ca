// Entering a counter that is not in the catalogue, and keeping it on this device.

import { h } from "../core/dom.js";
import { call } from "../core/engine.js";
import { nested } from "../core/fields.js";
import { focusOn } from "../core/redraw.js";
import { start } from "../core/start.js";
import { keepOwn, picked } from "../state/units.js";
import { primary, refusal } from "./basics.js";
import { blames, controlId, controls, localForm } from "./controls.js";
import { openSheet } from "./sheet.js";

/** @param {string} name @param {(unit: Picked) => void} onSaved */
export function openCounterForm(name, onSaved) {
  const form = localForm("counter", name ? { name } : {});
  const blamed = () => start.forms.counter.find((each) => blames(form.error, each));

  async function save() {
    const answer = await call("counter", nested(form.fields));
    form.error = answer.error;
    if (answer.error) return focusOn(`#${controlId(form, blamed()?.path ?? "save")}`);
    keepOwn(answer);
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
