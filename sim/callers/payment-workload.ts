import { LOVELACE } from "../../src/core/chain/values.js";
import { Refusal } from "../../src/core/errors.js";
import { hasEnded } from "../../src/core/run.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import type { Item } from "../../src/payout/item.js";
import type { PaymentRequest } from "../../src/payout/queue/request.js";
import { TREASURY, TREASURY_ALIAS } from "../chain/ledger.js";
import { lovelaceOf } from "../chain/model-builder.js";
import { ADA } from "../chain/network.js";
import type { View } from "../world/facts.js";
import type { Random } from "../world/random.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, resume } from "./commands.js";
import type { Workload } from "./workload.js";

const CUSTOMERS = Array.from({ length: 7 }, (_, index) => accountAddress(`customer-${index}`));
const UNAFFORDABLE_LOVELACE = 2n ** 62n;
/** How often an application sends a payment that is refused, in the hope that a cap has room by then. */
const TRIES = 3;

/** Each goes to an address that nothing else pays. */
export function drawPayments(random: Random): Item[] {
  return CUSTOMERS.slice(0, random.between(2, CUSTOMERS.length)).map((address, index) => {
    const quantity = random.chance(0.06) ? UNAFFORDABLE_LOVELACE : BigInt(random.between(2, 5)) * ADA;
    return { id: `refund-${index}`, address, amounts: [{ unit: LOVELACE, quantity }] };
  });
}

/** Sends payments, some twice and under either of the treasury's references, and looks after those of workflows too. */
export class PaymentWorkload implements Workload {
  readonly kind = "payment";
  readonly #accepted: PaymentRequest[] = [];
  readonly #hadSecondChance = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly items: readonly Item[],
  ) {}

  async start(): Promise<void> {
    const { world, items } = this;
    const { random } = world;
    const refs = random.chance(0.5) ? [TREASURY.ref] : [TREASURY.ref, TREASURY_ALIAS];
    const spreadMs = random.pick([0, 3_000, 20_000]);
    const sendSoon = async (item: Item): Promise<void> => {
      await world.sleep(0, random.pick([0, spreadMs]));
      const request = { fromRef: random.pick(refs), item };
      for (let tries = 1; !(await this.#send(request)) && tries < TRIES; tries++) await world.sleep(1, 10_000);
    };
    const repeats = items.filter(() => random.chance(0.5));
    const reuses = items.filter(() => world.faults.strikes("payment's id reused")).map(withOtherAmount);
    await Promise.all([...items, ...repeats, ...reuses].map(sendSoon));
  }

  async repeat(): Promise<void> {
    for (const request of [...this.#accepted]) await this.#send(request);
  }

  async inspect({ record: { id, name } }: View): Promise<void> {
    const { client, world } = this;
    await client.call(async ({ payments }) => {
      const askedMs = world.clock.nowMs();
      const payment = await payments.view(id, name);
      if (!client.isClosed) world.see({ kind: "payment", ...payment, askedMs });
    });
  }

  /** One that has stopped unpaid may be resumed, once. A queue moves without events, so it is looked at from here. */
  async attend(view: View): Promise<boolean> {
    const { id, state } = view.record;
    await this.inspect(view);
    for (const { kind, subject = "" } of view.waits) if (kind === "FUNDS") await this.client.view(subject);
    if (!hasEnded(state) || state === "COMPLETED" || this.#hadSecondChance.has(id)) return false;
    this.#hadSecondChance.add(id);
    if (this.world.random.chance(0.3)) return false;
    await this.client.request(resume(id));
    return true;
  }

  async interfere(view: View): Promise<void> {
    const { world, client } = this;
    const { id, state } = view.record;
    if (!hasEnded(state)) await client.request(cancel(id));
    await this.inspect(view);
    if (world.random.chance(0.5)) return;
    await world.sleep(0, world.random.pick([10, 3_000]));
    await client.request(resume(id));
  }

  /** Tells whether it was accepted. */
  async #send(request: PaymentRequest): Promise<boolean> {
    const { world, client } = this;
    const askedMs = world.clock.nowMs();
    world.see({ kind: "sending", ...request });
    const reply = await client.call(({ payments }) => payments.send(request));
    const isRefused = reply instanceof Refusal;
    world.see({ kind: "sent", ...request, askedMs, ...(isRefused ? { code: reply.code } : { runId: reply.runId }) });
    if (!isRefused) this.#accepted.push(request);
    return !isRefused;
  }
}

/** A queue needs nothing from outside. An operator may still have it try a batch again. */
export function queueWorkload(client: Client): Workload {
  return {
    kind: "queue",
    start: async () => {},
    attend: async () => false,
    interfere: ({ record }) => client.request(resume(record.id)),
  };
}

function withOtherAmount(item: Item): Item {
  return { ...item, amounts: [{ unit: LOVELACE, quantity: lovelaceOf(item) + 1n }] };
}
