// The forms, the catalogue and the board, which Python wrote so that the page can draw before it runs.

/** @type {Start} */
export const start = await (await fetch("start.json")).json();

/** @param {string | null} ammo */
export function ammoName(ammo) {
  return start.ammo.find(([name]) => name === ammo)?.[1] ?? "";
}
