// Lets a view ask the engine while it draws: it gets the latest answer now, and is redrawn when a newer comes.

import { call } from "./engine.js";
import { redraw } from "./redraw.js";

let attempt = 0;

/** Ask everything again, after the engine could not be reached. */
export function retry() {
  attempt += 1;
  redraw();
}

/**
 * Only one question is out at a time, so fast typing never builds a queue. An answer to an earlier
 * question is not `fresh`.
 * @template T
 * @param {string} name
 * @returns {(question: object) => Asked<T>}
 */
export function query(name) {
  let answered = "";
  let busy = false;
  /** @type {any} */
  let reply;
  return (question) => {
    const wanted = `${attempt} ${JSON.stringify(question)}`;
    if (wanted !== answered && !busy) {
      busy = true;
      call(name, question).then((answer) => {
        [reply, answered, busy] = [answer, wanted, false];
        redraw();
      });
    }
    return { answer: reply?.error ? undefined : reply, error: reply?.error, fresh: wanted === answered };
  };
}
