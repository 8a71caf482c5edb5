import { Refusal } from "../core/errors.js";
import type { Ports } from "./run-type.js";

/** Leaves room for the other columns of an index entry, which holds about 2,700 bytes. */
const NAME_BYTES = 2_000;
const UNSTORABLE_CHARACTER = /[\0\p{Surrogate}]/u;

export interface Names {
  /** What hosts offer, by which effects are queued. */
  readonly offers: readonly string[];
  /** Those that no index holds, and that may have any length. */
  readonly others?: readonly string[];
}

/**
 * A shared store cannot file an effect under just any name. A run that came to such a name later could never commit
 * that step, and would repeat the one before for ever, so it is refused at its start.
 */
export function requireStorable({ peers }: Ports, namesOf: () => Names): void {
  if (!peers) return;
  const { offers, others = [] } = namesOf();
  for (const name of [...offers, ...others])
    if (UNSTORABLE_CHARACTER.test(name)) refuse(name, "has a NUL or malformed Unicode");
  for (const name of offers)
    if (Buffer.byteLength(name) > NAME_BYTES) refuse(name, `is longer than ${NAME_BYTES} bytes`);
}

function refuse(name: string, fault: string): never {
  const message = `PostgreSQL cannot store the name ${JSON.stringify(name.slice(0, 100))}, which ${fault}`;
  throw new Refusal("invalid", "STORE_VALUE_REFUSED", message);
}
