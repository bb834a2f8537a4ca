// The engine's names and numbers, as a player reads them.

import { start } from "./start.js";

const NAMES = new Map(
  Object.entries({
    normal: "Hit",
    critical: "Critical Hit",
    burn: "Burning wreck",
    none: "No effect",
    possible_shock: "Possible Shock",
    shock_and_immobilized: "Shock and immobilized",
    reduced: "Casualty Reduction",
    smoke: "SMOKE placed",
    malfunction: "Malfunctioned",
  }),
);

/** @param {string} name */
export function spelled(name) {
  return NAMES.get(name) ?? sentence(name.replaceAll("_", " "));
}

/** @param {string} text */
export function sentence(text) {
  const plain = inWords(text);
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}

/** The engine names its fields for programs; a player gets the label of the control. @param {string} text */
export function inWords(text) {
  return text
    .replace(/\b(?:firer|target|attacker|defender|rulings)\.[a-z_.]*[a-z]/g, (path) => {
      const label = start.labels[path.replace(/^(attacker|defender)/, "firer")];
      return label ? `“${label}”` : path.replace(".", "'s ");
    })
    .replace(/(?<=[a-z])_(?=[a-z])/g, " ")
    .replaceAll("`", "");
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A fire phase's fractions can outgrow a float, so they are divided as integers. @param {Chance} chance */
export function share(chance) {
  const [ways, all = 1n] = chance.split("/").map(BigInt);
  return Number((ways * 10n ** 12n) / all) / 1e12;
}

/** Never rounded to impossible or certain. @param {Chance} chance @param {0 | 1} [decimals] */
export function percent(chance, decimals = 1) {
  if (chance === "0" || chance === "1") return `${Number(chance) * 100}%`;
  const least = 10 ** -decimals;
  const text = (share(chance) * 100).toFixed(decimals);
  if (Number(text) === 0) return `<${least}%`;
  return Number(text) === 100 ? `>${100 - least}%` : `${text}%`;
}
