/**
 * Keeps a step from being paid twice. A replacement always spends an output that the original spends, so at most one of
 * them can land. Either may do so through an ancestor:
 *
 *     coin ──► original                 coin ──► parent ──► original
 *       └────► replacement                └────► replacement
 */
import { type Address, formatOutputRef, type Hex, type Utxo } from "../core/chain/values.js";
import type { Bodies, Body } from "./body.js";
import type { Coin } from "./coins.js";
import { conflicts, lineOf, type Member, type Spends, spendsOf } from "./line.js";

/** Stands for the hash of the body that is yet to be built. */
const UNBUILT = "";

/**
 * Chooses coins for the builder to spend, so that the new body excludes each earlier one. `coins` are those at the
 * funding addresses and at the earlier bodies' inputs. Where none will do, the inputs that the plan names still may.
 */
export function coinsToForce(
  bodies: Bodies,
  earlier: readonly Body[],
  coins: readonly Coin[],
  fundingAddresses: readonly Address[],
): Utxo[] {
  const chosen: Utxo[] = [];
  const excludes = (inputs: readonly Utxo[], rival: Spends): boolean => {
    const parents = inputs.map(({ txHash }) => txHash);
    const line = spendsOf([{ hash: UNBUILT, inputs }, ...lineOf(bodies, parents)]);
    return line !== undefined && conflicts(line, rival);
  };
  for (const { hash, transaction } of earlier) {
    const rival = spendsOf(lineOf(bodies, [hash]));
    if (!rival || excludes(chosen, rival)) continue;
    const ownInputs = new Set(transaction.inputs.map(formatOutputRef));
    const utxos = coins.map(({ utxo }) => utxo);
    const isFunding = ({ address }: Utxo): boolean => fundingAddresses.includes(address);
    const shared = utxos.filter((utxo) => (isFunding(utxo) ? rival : ownInputs).has(formatOutputRef(utxo)));
    // A coin that one of our bodies makes will do as well, if that body's line conflicts with the rival's.
    const descended = utxos.filter((utxo) => isFunding(utxo) && bodies.has(utxo.txHash));
    const coin = [...shared, ...descended].find((utxo) => excludes([...chosen, utxo], rival));
    if (coin) chosen.push(coin);
  }
  return chosen;
}

/** The check that counts, made on the body as it was built. An earlier body that can never land needs no excluding. */
export function excludesAll(bodies: Bodies, earlier: readonly Body[], body: Member, parents: readonly Hex[]): boolean {
  const others = earlier.filter(({ hash }) => hash !== body.hash);
  if (others.length === 0) return true;
  const line = spendsOf([body, ...lineOf(bodies, parents)]);
  if (!line) return false;
  return others.every(({ hash }) => {
    const rival = spendsOf(lineOf(bodies, [hash]));
    return !rival || conflicts(line, rival);
  });
}
