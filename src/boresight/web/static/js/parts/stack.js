// The others in the target's hex, where the units have no hexes to say so.

import { h } from "../core/dom.js";
import { parsed } from "../core/fields.js";
import { address } from "../state/address.js";
import { act, game, gameView } from "../state/game.js";
import { change, shotView, shown } from "../state/situation.js";
import { button } from "./basics.js";
import { chip } from "./controls.js";
import { openPicker } from "./picker.js";

/** @returns {string[]} */
function stacked() {
  const ids = parsed(address.situation.stack ?? "[]");
  return Array.isArray(ids) ? ids : [];
}

/** @param {string} id */
function flip(id) {
  const ids = stacked().includes(id) ? stacked().filter((each) => each !== id) : [...stacked(), id];
  change({ stack: ids.length ? JSON.stringify(ids) : "" });
}

export function stack() {
  const fields = shown();
  const side = shotView().answer?.sides?.target;
  if (!side || fields["target.hex"] || !Object.keys(fields).some((path) => path.startsWith("target.")))
    return null;
  const others = (gameView().answer?.units ?? []).filter(
    (unit) =>
      unit.side === side && unit.id !== fields["target.id"] && (!unit.out || stacked().includes(unit.id)),
  );
  const add = async (/** @type {Picked} */ { unit }) => {
    if (await act({ do: "add", unit: { ...unit, side } })) flip(game.value.units?.at(-1)?.id ?? "");
  };
  return h(
    "details.fold",
    { key: "stack", open: stacked().length > 0 },
    h("summary", "In the same hex"),
    h(
      "div.chips",
      others.map(({ id, label }) => chip(label, stacked().includes(id), () => flip(id), { key: id })),
      button("Add another…", () => openPicker("In the same hex", add)),
    ),
  );
}
