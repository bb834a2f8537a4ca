// The address holds the screen and the situation: `#shot?firer.gun=75L&range=6`.

import { fromQuery, toQuery } from "../core/fields.js";
import { redraw } from "../core/redraw.js";

const LAST = "boresight.address";

/** @type {{ screen: string, situation: Fields }} */
export const address = { screen: "shot", situation: {} };

/** @param {string} screen @param {Fields} [situation] */
export function linkTo(screen, situation = address.situation) {
  const query = toQuery(situation);
  return query ? `#${screen}?${query}` : `#${screen}`;
}

/** @param {string} screen */
export function go(screen) {
  address.screen = screen;
  history.pushState(null, "", linkTo(screen));
  scrollTo(0, 0);
  redraw();
}

/** @param {Fields} situation */
export function setSituation(situation) {
  address.situation = situation;
  redraw();
  // Neither is worth a message: Safari limits how often the address may change, and storage may be full.
  quietly(() => history.replaceState(null, "", linkTo(address.screen)));
  quietly(() => localStorage.setItem(LAST, linkTo("shot")));
}

/** @template T @param {() => T} action */
function quietly(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} hash */
function read(hash) {
  const [screen, ...query] = hash.slice(1).split("?");
  address.screen = screen || "shot";
  setSituation(fromQuery(query.join("?")));
}

// An installed app opens at its bare address, and should carry on where it was left.
read(location.hash || quietly(() => localStorage.getItem(LAST)) || "");
addEventListener("hashchange", () => read(location.hash));
