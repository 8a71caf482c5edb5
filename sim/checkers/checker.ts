import type { Onlooker } from "../world/world.js";

/** Judges one promise. It is made afresh for each run, is shown every fact in order, and throws through `demand`. */
export type Checker = (demand: Demand) => Onlooker;

export type Demand = (isKept: unknown, breach: () => string) => void;

export class Breach extends Error {
  override readonly name = "Breach";

  constructor(
    readonly promise: string,
    message: string,
  ) {
    super(`${promise}: ${message}`);
  }
}

export function demandFor(promise: string): Demand {
  return (isKept, breach) => {
    if (!isKept) throw new Breach(promise, breach());
  };
}
