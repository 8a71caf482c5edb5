/**
 * A chain that knows nothing of lines or fates. It tells what can land by trying every order. A chain is the list of the
 * transactions that have landed.
 */
import fc from "fast-check";
import { body, nameOf } from "./bodies.js";

export const GENESIS = ["a", "b", "c"];

export function canLand(chain, { hash, inputs, referenceInputs, validToSlot }, slot = 0) {
  const isUnspent = (output) =>
    (GENESIS.includes(output.txHash) || chain.some((landed) => landed.hash === output.txHash)) &&
    !chain.some((landed) => landed.inputs.some((input) => nameOf(input) === nameOf(output)));
  const isNew = !chain.some((landed) => landed.hash === hash);
  return isNew && slot < validToSlot && [...inputs, ...referenceInputs].every(isUnspent);
}

/** Whether some of `pool`, in some order, can follow `chain` so that all of `hashes` are on it. */
export function canAllStand(chain, pool, hashes, slot = 0, tried = new Set()) {
  const landed = chain.map(({ hash }) => hash);
  if (hashes.every((hash) => landed.includes(hash))) return true;
  const key = landed.sort().join();
  if (tried.has(key)) return false;
  tried.add(key);
  return pool.some((next) => canLand(chain, next, slot) && canAllStand([...chain, next], pool, hashes, slot, tried));
}

/** Stands for a choice among however many there turn out to be. */
export const choice = fc.noBias(fc.nat(999));
export const pick = (list, number) => list[number % list.length];

export const sketch = fc.record({
  spends: fc.array(choice, { minLength: 1, maxLength: 2 }),
  reads: fc.oneof({ arbitrary: fc.constant([]), weight: 4 }, { arbitrary: fc.tuple(choice), weight: 1 }),
});

/** A body with two outputs. It uses any that `bodies` or the genesis made, spent or not. */
export function bodyFrom({ spends, reads }, bodies, more) {
  const hash = `tx${bodies.size}`;
  const outputs = [...GENESIS, ...[...bodies.keys()].flatMap((known) => [known, `${known}#1`])];
  const chosen = (numbers) => [...new Set(numbers.map((number) => pick(outputs, number)))];
  return body(hash, chosen(spends), { reads: chosen(reads), outputs: [hash, `${hash}#1`], ...more });
}
