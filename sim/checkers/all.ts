import type { Onlooker } from "../world/world.js";
import { actions } from "./actions.js";
import { attention } from "./attention.js";
import { demandFor } from "./checker.js";
import { coins } from "./coins.js";
import { durability } from "./durability.js";
import { events } from "./events.js";
import { exactness } from "./exactness.js";
import { neverTwice } from "./never-twice.js";
import { ownFaults } from "./own-faults.js";
import { paidOnce } from "./paid-once.js";
import { progress } from "./progress.js";
import { secrecy } from "./secrecy.js";

const CHECKERS = {
  durability,
  actions,
  events,
  neverTwice,
  paidOnce,
  coins,
  attention,
  progress,
  exactness,
  secrecy,
  ownFaults,
};

export function newCheckers(): Onlooker[] {
  return Object.entries(CHECKERS).map(([promise, checker]) => checker(demandFor(promise)));
}
