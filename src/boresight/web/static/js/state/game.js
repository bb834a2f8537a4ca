// The game, which the page keeps just as Python returns it, and the games that came before it.

import { call } from "../core/engine.js";
import { query } from "../core/query.js";
import { redraw } from "../core/redraw.js";
import { start } from "../core/start.js";
import { inWords } from "../core/words.js";
import { Kept, storedAt } from "./kept.js";
import { dismiss, notify } from "./notices.js";

/** Python opens both, and checks them in full. @param {Props} stored */
const isGame = (stored) =>
  ["boresight-game", "boresight-scenario"].includes(stored.format) && stored.version === 1;

// What a release before `play` stored is read from where it lies, and never written over.
const [record, previous] = ["record", "previous"]
  .map(storedAt)
  .map((each) => (each && isGame(each) ? each : null));

export const game = new Kept("game", "the game", /** @type {SavedGame} */ (record ?? start.game), isGame);
export const earlierGames = new Kept(
  "games",
  "your earlier games",
  /** @type {SavedGame[]} */ (previous ? [previous] : []),
  (games) => games.every(isGame),
);

/** @type {(question: object) => Asked<GameView>} */
const askGame = query("game");

export function gameView() {
  return askGame(game.value);
}

/** Actions on their way to Python. They go one lot at a time, each to the game that the last has left. */
export const playing = { waiting: 0 };
let queue = Promise.resolve(true);

/** Settles to whether they were taken. If not, a notice says why. @param {Props[]} actions */
export function act(...actions) {
  playing.waiting += 1;
  redraw();
  queue = queue.then(async () => {
    const taken = await send(actions);
    playing.waiting -= 1;
    redraw();
    return taken;
  });
  return queue;
}

/** @param {Props[]} actions @returns {Promise<boolean>} */
async function send(actions) {
  const before = game.value;
  const answer = await call("play", { game: before, actions });
  // Another tab has played meanwhile.
  if (game.value !== before) return send(actions);
  if (answer.error) {
    const { kind, message, rule } = answer.error;
    /** @type {[string, () => void][]} */
    const again = kind === "unreachable" ? [["Try again", () => act(...actions)]] : [];
    // Python heads its message with the field's name, which is no word of the player's.
    const why = inWords(message.replace(/^[\w.]+: /, ""));
    notify("refused", `Not done: ${why}${rule ? ` (${rule})` : ""}`, ...again);
    return false;
  }
  dismiss("refused");
  game.save(answer.game);
  return true;
}

/** Put the present game with the earlier ones, and play this. @param {SavedGame} next */
export function switchGame(next) {
  const now = game.value;
  const worthKeeping = [now.units, now.log, now.undone, now.batteries, now.sides].some(
    (each) => each?.length,
  );
  const others = earlierGames.value.filter((each) => each !== next);
  if (!earlierGames.save(worthKeeping || now.title ? [now, ...others] : others)) {
    earlierGames.value = earlierGames.value.filter((each) => each !== now);
    return false;
  }
  game.save(next);
  return true;
}

/** @returns {Battery[]} */
export function batteries() {
  return game.value.batteries ?? [];
}

/** @param {Battery[]} list */
export function setBatteries(list) {
  return act({ do: "set", fields: { batteries: list } });
}
