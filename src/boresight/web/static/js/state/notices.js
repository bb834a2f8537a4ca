// Messages that stay in view until the player deals with them.

import { redraw } from "../core/redraw.js";

/** @typedef {{ text: string, actions: [string, () => void][] }} Notice */

/** One for each topic. @type {Map<string, Notice>} */
export const notices = new Map();

/** @param {string} topic @param {string} text @param {Notice["actions"]} actions */
export function notify(topic, text, ...actions) {
  notices.set(topic, { text, actions });
  redraw();
}

/** @param {string} topic */
export function dismiss(topic) {
  if (notices.delete(topic)) redraw();
}
