import { LOVELACE } from "../../src/core/chain/values.js";
import { Refusal } from "../../src/core/errors.js";
import { hasEnded } from "../../src/core/run.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { batchId } from "../../src/payout/batch.js";
import type { Item } from "../../src/payout/item.js";
import type { Receipt } from "../../src/payout/receipts.js";
import { ADA } from "../chain/network.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, resume, retryItems } from "./commands.js";
import type { Parenting, Sealed, Workload } from "./workload.js";

const LOVELACE_EACH = 2n * ADA;
export const RECIPIENTS = Array.from({ length: 8 }, (_, index) => accountAddress(`recipient-${index}`));

interface List {
  readonly fromRef: string;
  readonly itemCount: number;
  /** Whether it is left, once sealed, for a workflow to execute. */
  readonly isForWorkflow: boolean;
}

/** Pays one list, and shows the checkers its receipts whenever it looks at the payout. */
export class PayoutWorkload implements Workload {
  readonly kind = "payout";
  readonly #items: readonly Item[];
  #hadSecondChance = false;
  #sealed?: Promise<Sealed>;

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly list: List,
    private readonly parenting: Parenting,
  ) {
    const amounts = [{ unit: LOVELACE, quantity: LOVELACE_EACH }];
    const addresses = RECIPIENTS.slice(0, list.itemCount);
    this.#items = addresses.map((address, index) => ({ id: `item-${index}`, address, amounts }));
  }

  async start(): Promise<void> {
    const sealed = await this.sealed();
    if (!this.list.isForWorkflow) await this.#execute(sealed);
  }

  /** The list may have been cancelled before it was sealed, and the digest is then of no use. */
  sealed(): Promise<Sealed> {
    this.#sealed ??= this.#draft();
    return this.#sealed;
  }

  async inspect({ record: { id: runId, state } }: View): Promise<void> {
    await this.#readReceipts(runId, state === "COMPLETED");
  }

  /** A payout that needs recovery is always resumed. One that has stopped otherwise is, once. */
  async attend(view: View): Promise<boolean> {
    const { id, state } = view.record;
    await this.inspect(view);
    // Its workflow may never get to it. If it does after all, it takes on a payout that is under way.
    if (state === "WAITING" && this.world.isCalm) await this.#execute(await this.sealed());
    if (!hasEnded(state) || state === "COMPLETED") return false;
    if (state !== "RECOVERY_REQUIRED") {
      if (this.#hadSecondChance) return false;
      this.#hadSecondChance = true;
      if (this.world.random.chance(0.3)) return false;
    }
    await this.client.request(resume(id));
    return true;
  }

  /** Retries an item whatever its state, as the payout must refuse those that may still be paid. */
  async interfere({ record: { id: runId, state } }: View): Promise<unknown> {
    const { random } = this.world;
    if (!hasEnded(state) && random.chance(0.6)) await this.client.request(cancel(runId));
    await this.world.sleep(0, random.pick([10, 3_000]));
    await this.#readReceipts(runId, false);
    return this.client.request(random.chance(0.5) ? resume(runId) : retryItems(runId, [random.pick(this.#items).id]));
  }

  async #draft(): Promise<Sealed> {
    const { client, world } = this;
    const items = this.#items;
    const terms = { fromRef: this.list.fromRef, minAda: "REFUSE" } as const;
    const { id: runId } = await client.insist(({ payouts }) => payouts.draft("payroll", terms));
    world.see({ kind: "listed", runId, items });
    world.see({ kind: "ordered", runId, lovelace: LOVELACE_EACH });
    const digest = await client.call(async ({ payouts }) => {
      await payouts.addItems(runId, items);
      await payouts.seal(runId, items.length);
      return (await payouts.get(runId)).tally.digest;
    });
    await this.parenting.mayTakeId(batchId(runId, world.random.between(1, 2)));
    return { payoutId: runId, digest: digest instanceof Refusal ? digest.code : digest };
  }

  async #execute({ payoutId: runId, digest }: Sealed): Promise<void> {
    await this.client.request({
      name: "pay",
      runId,
      send: async ({ payouts }, { reason }) =>
        (await payouts.execute(runId, digest, { reason })) ? "CREATED" : "EXISTING",
      onRepeat: () => "EXISTING",
    });
  }

  async #readReceipts(runId: string, isComplete: boolean): Promise<void> {
    const { client, world } = this;
    const show = (receipts: Receipt[]): void => world.see({ kind: "receipts", runId, isComplete, receipts });
    client.unlessMissing(
      runId,
      await client.call(({ payouts }) => payouts.receipts(runId, 0, RECIPIENTS.length).then(show)),
    );
  }
}
