import type { Hex } from "../../src/core/chain/values.js";
import { type Chain, ChainError, type SubmitOutcome } from "../../src/core/ports/chain.js";
import type { Life } from "../sidecar/life.js";
import { INJECTED } from "../world/planted-values.js";
import type { World } from "../world/world.js";
import type { Network } from "./network.js";

/** The ledger as one process reaches it: over a network that delays, fails and loses. It never lies. */
export function faultyBackend(world: World, life: Life, network: Network): Chain {
  const { faults, random } = world;
  const { chain, builder } = network.ledger;
  const history = network.givesHistories ? chain.history : undefined;

  /** An answer may be stale by the time that it arrives. A request that has left arrives even after a crash. */
  async function travel<Answer>(call: () => Promise<Answer>): Promise<Answer> {
    const mostMs = faults.strikes("slow backend") ? 3_000 : 10;
    await world.sleep(0, mostMs);
    const answer = await call();
    if (mostMs > 10) await world.sleep(0, mostMs);
    return answer;
  }

  function query<Answer>(call: () => Promise<Answer>): Promise<Answer> {
    const answer = travel(() => {
      if (faults.strikes("backend denies")) throw new ChainError("denied", `Over quota ${INJECTED}`);
      if (faults.strikes("backend fails")) throw new ChainError(random.pick(["timeout", "network"]), INJECTED);
      return call();
    });
    return life.receive(answer);
  }

  async function submit(txCbor: Hex): Promise<SubmitOutcome> {
    network.overhear(txCbor);
    if (faults.strikes("lost submit")) return { kind: "unknown", reason: INJECTED };
    if (faults.strikes("busy backend")) return { kind: "busy", reason: INJECTED };
    if (faults.strikes("rejected submit")) return { kind: "rejected", reason: INJECTED };
    const outcome = await chain.submit(txCbor);
    return faults.strikes("lost submit reply") ? { kind: "unknown", reason: INJECTED } : outcome;
  }

  return {
    // Real backends ask for these two once, and remember them.
    info: () => chain.info(),
    parameters: () => chain.parameters(),
    tip: () => query(() => chain.tip()),
    utxosAt: (address) => query(() => chain.utxosAt(address)),
    utxosByRef: (refs) => query(() => chain.utxosByRef(refs)),
    spenderOf: (ref) => query(async () => (network.namesSpenders ? chain.spenderOf(ref) : undefined)),
    script: (hash) => query(() => chain.script(hash)),
    observe: (txHash) => query(() => chain.observe(txHash)),
    readBlocks: (fromHeight, limit) => query(() => chain.readBlocks(fromHeight, limit)),
    evaluate: (txCbor, utxos) => query(() => chain.evaluate(txCbor, utxos)),
    async submit(txCbor) {
      world.see({ kind: "submitted", txHash: (await builder.hashOf(txCbor)) ?? txCbor });
      return life.receive(travel(() => submit(txCbor)));
    },
    history: history && {
      list: (address, range) => query(() => history.list(address, range)),
      wholeBlocks: async (fromHeight, limit) =>
        network.givesWholeBlocks ? query(async () => history.wholeBlocks?.(fromHeight, limit)) : undefined,
      cbor: (txHash) => query(() => history.cbor(txHash)),
      inputs: (txHash) => query(() => history.inputs(txHash)),
    },
  };
}
