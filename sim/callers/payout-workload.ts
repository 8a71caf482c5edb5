import { LOVELACE } from "../../src/core/chain/values.js";
import { hasEnded } from "../../src/core/run.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import type { Item } from "../../src/payout/item.js";
import type { Receipt } from "../../src/runtime/payout/payouts.js";
import { type Ledger, TREASURY } from "../chain/ledger.js";
import { ADA } from "../chain/network.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client, Request } from "./client.js";
import { cancelRequest, type Workload } from "./workload.js";

const LOVELACE_EACH = 2n * ADA;
const RECIPIENTS = Array.from({ length: 8 }, (_, index) => accountAddress(`recipient-${index}`));

/** Pays one list, and shows the checkers its receipts whenever it looks at the payout. */
export class PayoutWorkload implements Workload {
  readonly kind = "payout";
  readonly #items: readonly Item[];
  #hadSecondChance = false;

  constructor(
    private readonly world: World,
    private readonly client: Client,
    ledger: Ledger,
  ) {
    const amounts = [{ unit: LOVELACE, quantity: LOVELACE_EACH }];
    const addresses = RECIPIENTS.slice(0, world.random.between(1, RECIPIENTS.length));
    this.#items = addresses.map((address, index) => ({ id: `item-${index}`, address, amounts }));
    // Without this coin, the treasury is often too poor for the list.
    if (world.random.chance(0.8)) ledger.fund(TREASURY.address, 100n * ADA);
  }

  async start(): Promise<void> {
    const { client, world } = this;
    const items = this.#items;
    const terms = { fromRef: TREASURY.ref, minAda: "REFUSE" } as const;
    const { id: runId } = await client.insist(({ payouts }) => payouts.draft("payroll", terms));
    world.see({ kind: "listed", runId, items });
    world.see({ kind: "ordered", runId, lovelace: LOVELACE_EACH });
    await client.request({
      name: "pay",
      runId,
      async send({ payouts }, { reason }) {
        await payouts.addItems(runId, items, { reason });
        await payouts.seal(runId, items.length, { reason });
        return (await payouts.execute(runId, (await payouts.get(runId)).tally.digest, { reason }))
          ? "CREATED"
          : "EXISTING";
      },
      onRepeat: () => "EXISTING",
    });
  }

  /** A payout that needs recovery is always resumed. One that has stopped otherwise is, once. */
  async attend({ record: { id, state } }: View): Promise<boolean> {
    await this.#readReceipts(id, state === "COMPLETED");
    if (!hasEnded(state) || state === "COMPLETED") return false;
    if (state !== "RECOVERY_REQUIRED") {
      if (this.#hadSecondChance) return false;
      this.#hadSecondChance = true;
    }
    await this.#resume(id);
    return true;
  }

  /** Retries an item whatever its state, as the payout must refuse those that may still be paid. */
  async interfere({ record: { id: runId, state } }: View): Promise<unknown> {
    const { random } = this.world;
    if (!hasEnded(state) && random.chance(0.6)) await this.client.request(cancelRequest(runId));
    await this.world.sleep(0, random.pick([10, 3_000]));
    await this.#readReceipts(runId, false);
    if (random.chance(0.5)) return this.#resume(runId);
    const itemIds = [random.pick(this.#items).id];
    return this.client.request({
      name: "retry items",
      runId,
      send: (engine, caller) => engine.payouts.retry(runId, itemIds, caller).then(() => "done"),
      onRepeat: (reply) => reply,
    });
  }

  async #readReceipts(runId: string, isComplete: boolean): Promise<void> {
    const show = (receipts: Receipt[]): void => this.world.see({ kind: "receipts", runId, isComplete, receipts });
    await this.client.insist(({ payouts }) => payouts.receipts(runId, 0, RECIPIENTS.length).then(show));
  }

  #resume(runId: string): Promise<string | undefined> {
    const send: Request["send"] = (engine, caller) => engine.resume(runId, caller).then(() => "done");
    return this.client.request({ name: "resume", runId, send });
  }
}
