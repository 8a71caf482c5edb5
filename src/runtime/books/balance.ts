import type { Address, Amount, Hex } from "../../core/chain/values.js";
import { credentialOf } from "../../core/chain/wallet.js";
import { type Holdings, holdingsAt } from "../../ledger/balance.js";
import type { Body } from "../../ledger/body.js";
import { roomIn } from "../../ledger/daily-cap.js";
import { coinScopeOf, readCoinHolds } from "../../txflow/execution/holds.js";
import type { Context } from "../execution/context.js";

export interface Balance extends Holdings {
  /** For each asset that has a daily cap; likewise `capLeft`. */
  readonly cap: readonly Amount[];
  readonly capLeft: readonly Amount[];
}

export async function readBalance(context: Context, address: Address): Promise<Balance> {
  const { runtime, chain, bodies: reader } = context;
  // The store comes first: a body that settles between the two reads is then in one of them at least.
  const holds = readCoinHolds(await runtime.ports.store.holds(coinScopeOf(address)));
  const bodies = new Map<Hex, Body>();
  await reader.addByHash(bodies, holds.bodyHashes);
  const holdings = holdingsAt({ address, absent: new Set(), ...holds }, bodies, await chain.utxosAt(address));
  return { ...(await capsAt(context, credentialOf(address))), ...holdings };
}

/** Several entries may name one wallet, and each of their caps binds it. */
async function capsAt({ runtime, wallets }: Context, credential: Hex): Promise<Pick<Balance, "cap" | "capLeft">> {
  const { store, clock } = runtime.ports;
  const entries = (await wallets.pinned()).filter((entry) => entry.credential === credential);
  const { charges } = await store.chargesOn(credential, clock.nowMs());
  return {
    cap: leastOf(entries.flatMap((entry) => roomIn(entry, []))),
    capLeft: leastOf(entries.flatMap((entry) => roomIn(entry, charges))),
  };
}

function leastOf(rooms: readonly Amount[]): Amount[] {
  const largestFirst = rooms.toSorted((one, other) => Number(other.quantity - one.quantity));
  return [...new Map(largestFirst.map((room) => [room.unit, room])).values()];
}
