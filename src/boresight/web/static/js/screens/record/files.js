// The record as a file, and the units that this device has beyond the catalogue.

import { h } from "../../core/dom.js";
import { call } from "../../core/engine.js";
import { bytesOf, download } from "../../core/files.js";
import { start } from "../../core/start.js";
import { button, card } from "../../parts/basics.js";
import { openCounterForm } from "../../parts/counter-form.js";
import { closeSheet } from "../../parts/sheet.js";
import { notify } from "../../state/notices.js";
import { blankRecord, previous, record, replaceRecord } from "../../state/record.js";
import { startAfresh } from "../../state/situation.js";
import { keepLoaded, loadedUnits, ownUnits } from "../../state/units.js";

/**
 * A button that has the engine read a file. Nothing changes unless the whole file is sound.
 * @param {string} label
 * @param {"record" | "catalogue"} reader
 * @param {(answer: any) => string} accept says what it did
 */
function opener(label, reader, accept) {
  async function onchange(/** @type {Props} */ { target }) {
    const [file] = target.files;
    if (!file) return;
    const bytes = await bytesOf(file);
    target.value = "";
    const answer = bytes instanceof ArrayBuffer ? await call(reader, bytes) : { error: bytes };
    if (!answer.error) return notify("file", accept(answer));
    const { field, message } = answer.error;
    notify(
      "file",
      `${file.name} was not opened, and nothing has changed: ${field ? `${field}: ` : ""}${message}`,
    );
  }
  return h("label.button", { key: reader }, label, h("input.unseen", { type: "file", onchange }));
}

/** @param {Scenario} scenario */
function switchTo(scenario) {
  replaceRecord(scenario);
  startAfresh();
}

function exportRecord() {
  const name =
    record.value.title
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "scenario";
  download(`${name}.json`, `${JSON.stringify(record.value, null, 1)}\n`);
}

export function filesCard() {
  const earlier = previous.value;
  const imported = (/** @type {Scenario} */ scenario) => {
    switchTo(scenario);
    return "The record is imported.";
  };
  return card(
    "files",
    "Keep and carry",
    h("p.hint", "The record is kept on this device. The file holds both sides' secrets."),
    h(
      "div.actions",
      button("Export", exportRecord),
      opener("Import", "record", imported),
      button("New scenario", () => switchTo(blankRecord())),
      earlier && button(`Back to ${earlier.title.trim() || "the previous record"}`, () => switchTo(earlier)),
    ),
  );
}

export function catalogueCard() {
  const loaded = loadedUnits.value.length;
  const accept = (/** @type {{ units: Listed[] }} */ { units }) => {
    keepLoaded(units);
    return `The catalogue is loaded: ${units.length} ${units.length === 1 ? "unit" : "units"}.`;
  };
  const forget = (/** @type {Listed} */ gone) => () =>
    ownUnits.save(ownUnits.value.filter((unit) => unit !== gone));
  const own = ownUnits.value.map((unit) =>
    h(
      "li",
      { key: unit.id },
      h("span", unit.name, h("small", unit.summary)),
      button("Remove", forget(unit), { "aria-label": `Remove ${unit.name}` }),
    ),
  );
  return card(
    "catalogue",
    "Counters",
    h(
      "p.hint",
      `${start.units.length} listed, ${loaded} loaded, ${own.length} of your own. A catalogue is the imported.json that “boresight units import” writes.`,
    ),
    own.length > 0 && h("ul.rows", own),
    h(
      "div.actions",
      button("Enter a counter", () => openCounterForm("", closeSheet)),
      opener("Load a catalogue", "catalogue", accept),
      loaded > 0 && button("Unload it", () => loadedUnits.save([])),
    ),
    h("p.hint", `Boresight ${start.version}`),
  );
}
