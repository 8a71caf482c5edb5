import { Refusal } from "../../src/core/errors.js";
import { addWitness, listWaitingBodies } from "../../src/runtime/wallets/offline-signing.js";
import type { WaitingBody } from "../../src/txflow/execution/offline-signing.js";
import type { Network } from "../chain/network.js";
import { KEYHOLDERS } from "../chain/vault.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";

/** A witness may come after its body has gone, and a restore or retention may have taken the body or its run. */
const EXPECTED_REFUSALS = ["WITNESS_NOT_AWAITED", "WITNESS_INVALID", "RUN_NOT_FOUND"];

/** Signs with the vault's offline keys: it fetches a run's waiting bodies, and hands witnesses in, perhaps much later. */
export class Keyholder {
  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly network: Network,
  ) {}

  async attend({ record, waits }: View): Promise<void> {
    const { world, client } = this;
    if (record.kind === "workflow" || !waits.some(({ kind }) => kind === "SIGNATURES")) return;
    const askedMs = world.clock.nowMs();
    const listed = await client.call(({ executions }) => listWaitingBodies(executions.context, record.id));
    for (const body of client.unlessMissing(record.id, listed)?.bodies ?? []) {
      const { transactionHash: txHash, executionId: runId, stepId, parties } = body;
      this.network.reveal(txHash, { runId, stepId });
      const signed = parties.flatMap(({ state, keyHash = "" }) => (state === "SIGNED" ? keyHash : []));
      world.see({ kind: "presented", txHash, signed, askedMs });
      // While faults strike the keys come one by one, so that a crash can fall between them.
      const offline = KEYHOLDERS.filter(({ keyHash }) => parties.some((party) => isWanted(party, keyHash)));
      for (const { ref } of world.isCalm ? offline : offline.slice(-1))
        world.spawn(this.#handIn(record.id, ref, txHash));
    }
  }

  async #handIn(runId: string, ref: string, txHash: string): Promise<void> {
    const { world, client, network } = this;
    await world.sleep(0, world.faults.strikes("late witness") ? 30_000 : 500);
    const witness = network.ledger.witness(ref, txHash);
    const receipt = await client.call(({ executions }) => addWitness(executions.context, runId, witness));
    if (receipt instanceof Refusal) {
      if (!EXPECTED_REFUSALS.includes(receipt.code)) throw receipt;
    } else if (receipt.outcome !== "NOT_NEEDED") world.see({ kind: "witnessed", txHash, keyHash: receipt.keyHash });
  }
}

function isWanted(party: WaitingBody["parties"][number], keyHash: string): boolean {
  return party.keyHash === keyHash && party.state === "MISSING" && party.ref === undefined;
}
