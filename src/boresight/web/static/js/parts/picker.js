// Choosing a unit: type-ahead over every counter, a bare weapon such as 75L, or a counter entered by hand.

import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { picked, search } from "../state/units.js";
import { button } from "./basics.js";
import { openCounterForm } from "./counter-form.js";
import { closeSheet, openSheet } from "./sheet.js";

const MOST_SHOWN = 30;

/** @typedef {Picked & { detail: string }} Offer */

/** @type {Offer[]} */
const UNNAMED = [
  { name: "Infantry", detail: "A squad, half-squad, crew or SMC", unit: { kind: "infantry" } },
  { name: "Gun", detail: "Any Gun and its crew", unit: { kind: "gun" } },
  { name: "Vehicle", detail: "Unarmored, until you give its armor", unit: { kind: "vehicle" } },
];

/** @param {string} text @param {boolean} mustBeArmed @returns {Offer[]} */
function offers(text, mustBeArmed) {
  const typed = text.trim();
  const fits = (/** @type {Offer} */ offer) =>
    `${offer.name} ${offer.detail}`.toLowerCase().includes(typed.toLowerCase());
  const unnamed = mustBeArmed
    ? []
    : UNNAMED.filter(
        (offer) =>
          (typed.length > 2 && fits(offer)) || offer.name.toLowerCase().startsWith(typed.toLowerCase()),
      );
  const units = search(typed).slice(0, MOST_SHOWN);
  const found = [
    ...unnamed,
    ...units.map((unit) => ({ ...picked(unit), detail: `${unit.army} · ${unit.summary}` })),
  ];
  if (!typed) return found;
  const weapon = { name: typed, detail: "Just this weapon, with no counter", unit: { gun: typed } };
  // "75L" is a weapon before it is the start of a name. The engine decides whether it is one at all.
  if (/^[\d.,]+\s*(mm)?\s*[l*★ ]*$/i.test(typed)) return [weapon, ...found];
  return found.length ? found : [weapon];
}

/**
 * @param {string} title
 * @param {(unit: Picked) => void} onPick
 * @param {{ mustBeArmed?: boolean }} [options]
 */
export function openPicker(title, onPick, { mustBeArmed = false } = {}) {
  let text = "";
  let active = 0;

  const pick = (/** @type {Picked} */ { name, unit }) => {
    closeSheet();
    onPick({ name, unit });
  };
  const oninput = (/** @type {Props} */ event) => {
    [text, active] = [event.target.value, 0];
    redraw();
  };
  const onkeydown = async (/** @type {KeyboardEvent} */ event) => {
    const list = offers(text, mustBeArmed);
    if (!list.length || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return pick(list[active]);
    active = (active + (event.key === "ArrowDown" ? 1 : list.length - 1)) % list.length;
    await redraw();
    document.getElementById(`offer-${active}`)?.scrollIntoView({ block: "nearest" });
  };

  openSheet(title, () => {
    const list = offers(text, mustBeArmed);
    const options = list.map((offer, index) => {
      const props = {
        id: `offer-${index}`,
        role: "option",
        "aria-selected": index === active,
        onclick: () => pick(offer),
      };
      return h("li", props, h("b", offer.name), h("span", offer.detail));
    });
    return [
      searchBox({ value: text, oninput, onkeydown }, list.length ? `offer-${active}` : null),
      h("ul.offers", { id: "offers", role: "listbox", "aria-label": "Units", hidden: !list.length }, options),
      button("Enter a counter that is not listed", () => openCounterForm(text, pick)),
    ];
  });
}

/** @param {Props} props @param {string | null} activeId */
function searchBox(props, activeId) {
  return h("input.search", {
    ...props,
    role: "combobox",
    "aria-label": "Unit or weapon",
    "aria-controls": "offers",
    "aria-expanded": Boolean(activeId),
    "aria-activedescendant": activeId,
    placeholder: "Pz IVH, Sherman, 75L…",
    maxlength: 200,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
}
