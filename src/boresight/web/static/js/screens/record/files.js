// The game as a file, earlier games, and the units that this device has beyond the catalogue.

import { h } from "../../core/dom.js";
import { call } from "../../core/engine.js";
import { bytesOf, download } from "../../core/files.js";
import { redraw } from "../../core/redraw.js";
import { start } from "../../core/start.js";
import { button, card, primary, refusal } from "../../parts/basics.js";
import { openCounterForm } from "../../parts/counter-form.js";
import { blames, controls, localForm } from "../../parts/controls.js";
import { closeSheet, openSheet } from "../../parts/sheet.js";
import { earlierGames, game, switchGame } from "../../state/game.js";
import { dismiss, notify } from "../../state/notices.js";
import { startAfresh } from "../../state/situation.js";
import { keepLoaded, loadedUnits, ownUnits } from "../../state/units.js";

/** @type {Control[]} */
const NEW_GAME = [
  { path: "title", label: "Title", style: "text" },
  { path: "date", label: "Date", style: "text", hint: "6/44" },
  { path: "attacker", label: "The side that moves first", style: "text", hint: "German" },
  { path: "defender", label: "The other side", style: "text", hint: "Russian" },
];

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

/** @param {SavedGame} next */
function switchTo(next) {
  const switched = switchGame(next);
  if (switched) startAfresh();
  return switched;
}

/** @param {SavedGame} saved */
function nameOf(saved) {
  return (
    saved.title?.trim() || [saved.moves_first, saved.date].filter(Boolean).join(", ") || "An untitled game"
  );
}

/** @param {SavedGame} saved */
function exportGame(saved) {
  const name =
    (saved.title ?? "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "game";
  download(`${name}.json`, `${JSON.stringify(saved, null, 1)}\n`);
}

function openNewGame() {
  const form = localForm("new-game");
  const begin = async () => {
    const answer = await call("record", { ...start.game, ...form.fields });
    form.error = answer.error && { ...answer.error, field: answer.error.field?.replace("game.", "") };
    if (answer.error) return redraw();
    closeSheet();
    switchTo(answer);
  };
  openSheet("New game", () => [
    h("p.hint", "The present game stays on this device, among the earlier ones."),
    controls(form, NEW_GAME),
    form.error && !NEW_GAME.some((each) => blames(form.error, each)) && refusal(form.error),
    primary("Begin", begin),
  ]);
}

/** @param {SavedGame} saved @param {number} place */
function earlierRow(saved, place) {
  const name = nameOf(saved);
  const forget = () => {
    earlierGames.save(earlierGames.value.filter((each) => each !== saved));
    const putBack = () => {
      earlierGames.save([saved, ...earlierGames.value]);
      dismiss("deleted");
    };
    notify("deleted", `${name} is deleted.`, ["Put it back", putBack]);
  };
  return h(
    "li",
    { key: place },
    h("span", name, h("small", `${saved.log?.length ?? 0} actions`)),
    button("Resume", () => switchTo(saved), { "aria-label": `Resume ${name}` }),
    button("Delete", forget, { "aria-label": `Delete ${name}` }),
  );
}

export function filesCard() {
  const imported = (/** @type {SavedGame} */ saved) =>
    switchTo(saved) ? "The game is imported." : "There is no room to keep the present game, so it stays.";
  return card(
    "files",
    "Keep and carry",
    h("p.hint", "The game is kept on this device. The file holds both sides' secrets."),
    h(
      "div.actions",
      button("Export", () => exportGame(game.value)),
      opener("Import", "record", imported),
      button("New game", openNewGame),
    ),
    earlierGames.value.length > 0 && [
      h("h3", "Earlier games"),
      h("ul.rows", { "data-once": true }, earlierGames.value.map(earlierRow)),
    ],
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
