// Referee-only mode: the rules and the verdict, with no odds and no advice.

import { Kept } from "./kept.js";

export const refereeOnly = new Kept(
  "referee",
  "the referee-only setting",
  false,
  (on) => typeof on === "boolean",
);
