import { Refusal } from "../core/errors.js";
import type { Ports } from "./run-type.js";

/** Leaves room for the other columns of an index entry, which holds about 2,700 bytes. */
const NAME_BYTES = 2_000;
const UNSTORABLE_CHARACTER = /[\0\p{Surrogate}]/u;

/**
 * A shared store cannot file an effect under just any name. A run that came to such a name later could never commit
 * that step, and would repeat the one before for ever, so it is refused at its start.
 */
export function requireStorable({ peers }: Ports, namesOf: () => readonly string[]): void {
  const bad =
    peers && namesOf().find((name) => UNSTORABLE_CHARACTER.test(name) || Buffer.byteLength(name) > NAME_BYTES);
  if (bad === undefined) return;
  const message = `PostgreSQL cannot store the name ${JSON.stringify(bad.slice(0, 100))}. A name has at most ${NAME_BYTES} bytes of Unicode, and no NUL`;
  throw new Refusal("invalid", "STORE_VALUE_REFUSED", message);
}
