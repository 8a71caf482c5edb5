import { createBuilder } from "../../src/cardano/lazy-builder.js";
import type { Clock } from "../../src/core/ports/clock.js";
import { accountWitness } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { accountNamed, type Ledger } from "./ledger.js";

const builder = createBuilder();

/** The shipped builder, with real keys, on the devnet, whose transactions Scalus judges. */
export async function devnetLedger(clock: Clock, authoritativeAbsence: boolean): Promise<Ledger> {
  // Loading the builder's libraries takes real time, which must be over before simulated time begins.
  await builder.hashOf("00");
  const devnet = new Devnet({ clock, authoritativeAbsence });
  return {
    chain: devnet,
    builder,
    get height(): number {
      return devnet.blocks.height;
    },
    witness: (ref, txHash) => accountWitness(accountNamed(ref).ref, "payment", txHash),
    // No witnesses, valid, and no metadata. The ledger refuses it if the body names any.
    unsignedFrom: (bodyCbor) => `84${bodyCbor}a0f5f6`,
    blockAt: (height) => devnet.blocks.at(height),
    transactions: () => devnet.truth.transactions().map(({ hash, height, outputs }) => ({ hash, height, outputs })),
    waiting: () => devnet.truth.waiting(),
    utxosAt: (address) => devnet.truth.utxosAt(address),
    fund: (address, lovelace) => void devnet.fund(address, lovelace),
    makeBlock(isEmpty) {
      devnet.hold(() => isEmpty);
      devnet.makeBlocks();
    },
    rollback: (blocks, transactions) => void devnet.rollback(blocks, transactions),
    drop: (txHashes) => devnet.drop(txHashes),
    lagIndex: (blocks) => devnet.lagIndex(blocks),
  };
}
