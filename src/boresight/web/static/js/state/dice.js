// Dice on the table. When they decide the shot, Python returns the game with it in, and that is kept.

import { changed, flat } from "../core/fields.js";
import { address, setSituation } from "./address.js";
import { act, game, playing } from "./game.js";
import { rolls, shotView } from "./situation.js";

/** Changes with every action, so that dice entered in one state of the game are never logged in another. */
function moment() {
  return `${game.value.log?.length ?? 0}.${game.value.undone?.length ?? 0}`;
}

/** @param {Rolled[]} rolled @param {Fields} more */
function setRolls(rolled, more) {
  const text = rolled.map((roll) => `${roll.for}:${roll.dice.join("")}`).join(",");
  setSituation(changed(address.situation, { rolls: text, ...more }));
}

/** The address notes that the dice were entered here, so a reload or a lost connection only delays the log. @param {Rolled} rolled */
export function enter(rolled) {
  setRolls([...rolls(), rolled], { at: moment() });
}

/** Called at each drawing. A link's dice, and a change to a logged shot, wait to be asked for. */
export function logWhenDecided() {
  if (address.situation.at !== moment() || playing.waiting) return;
  const { answer: view, fresh } = shotView();
  if (fresh && view?.logging !== "changed") keep();
}

/** Keep the game that has the present shot in it. */
export function keep() {
  const { answer: view, fresh } = shotView();
  if (!fresh || !view?.game || !view.address) return;
  const fields = { ...flat(view.address), rolls: address.situation.rolls };
  game.save(view.game);
  setSituation(fields);
}

/** The last shot of the log comes out of it. An earlier one stays until it is amended. */
export async function takeBackRoll() {
  const isLast =
    shotView().answer?.logging === "logged" && Number(address.situation.entry) === game.value.log?.length;
  if (isLast && !(await act({ do: "undo" }))) return;
  const left = rolls().slice(0, -1);
  // What is left may still decide it, as when only the Crew Survival DR is taken back.
  setRolls(left, isLast ? { entry: "", at: left.length ? moment() : "" } : { at: "" });
}
