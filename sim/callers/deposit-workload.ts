import { readObject } from "../../src/core/json/data.js";
import type { Deposit } from "../../src/deposit/deposit.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { SUPPLIER, TREASURY } from "../chain/ledger.js";
import { ADA, type Network } from "../chain/network.js";
import type { View } from "../world/facts.js";
import { EXACT_JSON } from "../world/planted-values.js";
import type { Random } from "../world/random.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, toWorkflow } from "./commands.js";
import type { Workload } from "./workload.js";

const SHOP = accountAddress("shop");
/** Long enough for a payment to settle, so that a run that still waits has not been paid enough. */
const REMINDER_MS = 20_000;

const drawMemo = (random: Random): string | undefined => random.maybe(0.5, random.pick(["invoice 1", "invoice 2"]));

/** A workflow that waits for one deposit. It outlives a restore, after which it is started again. */
export interface Invoice {
  readonly runId: string;
  readonly address: string;
  readonly memo?: string;
  readonly document: string;
}

/** Most share an address, so that they compete. The treasury's gets our change, and the supplier's our payments. */
export function drawInvoice(random: Random, runId: string): Invoice {
  const address = random.pick([SHOP, SHOP, SHOP, TREASURY.address, TREASURY.address, SUPPLIER.address]);
  const memo = address === SUPPLIER.address ? undefined : drawMemo(random);
  const inputs = { address: `'${address}'`, lovelace: random.between(2, 9) * 1_000_000, memo: memo && `'${memo}'` };
  const timeout = random.maybe(0.4, `PT${random.between(4, 25)}S`);
  const sideflow = { timeout, onTimeout: timeout && random.maybe(0.5, "end") };
  const retry = random.maybe(0.5, { maxAttempts: 2, initialDelay: `PT${random.between(1, 9)}S` });
  const nodes = [
    { id: "start", type: "start" },
    ...(random.chance(0.5) ? [{ id: "delay", type: "wait", config: { duration: `PT${random.between(2, 30)}S` } }] : []),
    { id: "deposit", type: "action", config: { actionType: "sideflow.deposit", inputs, retry, sideflow } },
    { id: "end", type: "end" },
  ];
  const edges = nodes.slice(1).map(({ id }, before) => ({ id, source: nodes[before]?.id, target: id }));
  return { runId, address, memo, document: JSON.stringify({ id: runId, name: "Invoice", nodes, edges }) };
}

/** Starts the invoices' workflows, and plays their customers, who pay early, late, in parts and with the wrong memo. */
export class InvoiceWorkload implements Workload {
  readonly kind = "workflow";
  readonly #retried = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly network: Network,
    private readonly invoices: readonly Invoice[],
  ) {}

  async start(): Promise<void> {
    this.world.spawn(this.#payAtRandom());
    await Promise.all(this.invoices.map((invoice) => this.#start(invoice)));
  }

  async attend({ record: { id, state } }: View): Promise<boolean> {
    if (state !== "FAILED" || this.#retried.has(id)) return false;
    this.#retried.add(id);
    await this.client.request(toWorkflow(id));
    return true;
  }

  interfere({ record: { id } }: View): Promise<unknown> {
    return this.client.request(this.world.random.chance(0.2) ? cancel(id) : toWorkflow(id));
  }

  async #start({ runId, document }: Invoice): Promise<void> {
    const context = readObject("context", `{"given":{"exact":${EXACT_JSON}}}`);
    await this.world.sleep(0, this.world.random.pick([0, 8_000]));
    await this.client.request({
      name: "start",
      runId,
      send: async ({ workflows }, caller) =>
        (await workflows.starts.start({ source: { document }, id: runId, handler: "retry", context, caller })).created
          ? "CREATED"
          : "EXISTING",
      onRepeat: () => "EXISTING",
    });
  }

  async #payAtRandom(): Promise<void> {
    const { world, client, network } = this;
    while (!world.isCalm && !client.isClosed) {
      const { address, memo } = world.random.pick(this.invoices);
      const amounts = Array.from(
        { length: world.random.between(1, 2) },
        () => BigInt(world.random.between(2, 4)) * ADA,
      );
      // What the supplier is paid tells the other checkers which of our steps have landed.
      if (address !== SUPPLIER.address)
        await network.payAsCustomer(address, amounts, world.random.chance(0.8) ? memo : drawMemo(world.random));
      await world.sleep(200, 6_000);
    }
  }
}

/** Shows the checkers each deposit's credits. Once faults have stopped, it has a customer pay what one still lacks. */
export class DepositWorkload implements Workload {
  readonly kind = "deposit";
  readonly #remindedMs = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly network: Network,
  ) {}

  async start(): Promise<void> {}

  async inspect({ record }: View): Promise<void> {
    await this.#read(record.id);
  }

  async attend({ record: { id, parentId = "", state } }: View): Promise<boolean> {
    const { world, client, network } = this;
    const { address = "", memo } = (await this.#read(id))?.terms ?? {};
    const isDue = world.clock.nowMs() >= (this.#remindedMs.get(id) ?? 0) + REMINDER_MS;
    if (state !== "WAITING" || !world.isCalm || !isDue || address === "") return false;
    this.#remindedMs.set(id, world.clock.nowMs());
    if (network.givesHistories && address !== SUPPLIER.address) await network.payAsCustomer(address, [9n * ADA], memo);
    else await client.request(cancel(parentId));
    return true;
  }

  async interfere({ record }: View): Promise<unknown> {
    return this.world.random.chance(0.3) && this.client.request(cancel(record.id));
  }

  async #read(runId: string): Promise<Deposit | undefined> {
    const { client, world } = this;
    const read = await client.call(({ runtime }) =>
      runtime.runs.read(undefined, runId, ({ state }) => {
        world.see({ kind: "deposit", deposit: state as Deposit });
        return state as Deposit;
      }),
    );
    return client.unlessMissing(runId, read);
  }
}
