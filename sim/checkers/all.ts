import type { Onlooker } from "../world/world.js";
import { actions } from "./actions.js";
import { approvals } from "./approvals.js";
import { attention } from "./attention.js";
import { caps } from "./caps.js";
import { type Checker, demandFor } from "./checker.js";
import { coins } from "./coins.js";
import { compensation } from "./compensation.js";
import { composition } from "./composition.js";
import { deposits } from "./deposits.js";
import { durability } from "./durability.js";
import { events } from "./events.js";
import { exactness } from "./exactness.js";
import { neverTwice } from "./never-twice.js";
import { ownFaults } from "./own-faults.js";
import { paidOnce } from "./paid-once.js";
import { progress } from "./progress.js";
import { receipts } from "./receipts.js";
import { restores } from "./restores.js";
import { rewinding } from "./rewinding.js";
import { schedules } from "./schedules.js";
import { secrecy } from "./secrecy.js";
import { signatures } from "./signatures.js";
import { timers } from "./timers.js";
import { whereabouts } from "./whereabouts.js";

const CHECKERS = {
  durability,
  actions,
  approvals,
  timers,
  events,
  composition,
  compensation,
  neverTwice,
  paidOnce,
  receipts,
  caps,
  deposits,
  coins,
  signatures,
  attention,
  progress,
  schedules,
  whereabouts,
  exactness,
  secrecy,
  ownFaults,
};

function make(checkers: Record<string, Checker>): Onlooker[] {
  return Object.entries(checkers).map(([promise, checker]) => checker(demandFor(promise)));
}

export function newCheckers(): Onlooker[] {
  return [rewinding(() => make(CHECKERS)), ...make({ restores })];
}
