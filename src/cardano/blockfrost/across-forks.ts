import { ChainError } from "../../core/ports/chain.js";

const TRIES = 3;

/** Repeats a read that takes several requests. `read` answers `undefined` if a rollback came between them. */
export async function readAcrossForks<Value>(what: string, read: () => Promise<Value | undefined>): Promise<Value> {
  for (let tried = 0; tried < TRIES; tried++) {
    const value = await read();
    if (value !== undefined) return value;
  }
  throw new ChainError("network", `The chain changed under each of ${TRIES} tries to read ${what}`);
}
