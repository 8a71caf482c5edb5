import type { Item } from "../../src/payout/item.js";
import type { Cast } from "../casts.js";
import { type Account, type Ledger, PAYERS, TREASURY } from "../chain/ledger.js";
import { ADA, type Network } from "../chain/network.js";
import { VAULT } from "../chain/vault.js";
import { generateRefunds } from "../generate/refunds.js";
import { generateSaga } from "../generate/saga.js";
import type { GeneratedFlow } from "../generate/txflow.js";
import { type GeneratedWorkflow, generateWorkflow } from "../generate/workflow.js";
import { HOST_HANDLER } from "../hosts/answers.js";
import type { Random } from "../world/random.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { DepositWorkload, drawInvoice, type Invoice, InvoiceWorkload } from "./deposit-workload.js";
import { ExecutionWorkload } from "./execution-workload.js";
import { drawPayments, PaymentWorkload, queueWorkload } from "./payment-workload.js";
import { PayoutWorkload, RECIPIENTS } from "./payout-workload.js";
import { ScheduledWorkload, ScheduleWorkload } from "./schedule-workload.js";
import { WorkflowWorkload } from "./workflow-workload.js";
import type { Order, Workload } from "./workload.js";

type Payer = Pick<Account, "ref" | "address">;

/** What the applications mean to start. It outlives a restore, after which they start it all again. */
export class Company {
  readonly #amount: () => bigint;
  readonly #executions: Order[];
  readonly #workflows: Order[];
  readonly #workflow?: GeneratedWorkflow;
  readonly #itemCount: number;
  readonly #invoices: Invoice[];
  readonly #payments: readonly Item[];
  /** By key, the ids that an order has been given after restores. */
  readonly #laterIds = new Map<string, string[]>();

  constructor(
    private readonly world: World,
    private readonly cast: Cast,
    private readonly network: Network,
    private readonly flows: readonly GeneratedFlow[],
  ) {
    const { random } = world;
    const { ledger } = network;
    this.#amount = fund(random, ledger, cast.isMultisig ? [...PAYERS, VAULT] : PAYERS);
    this.#executions = Array.from({ length: cast.executions }, () => this.#order(world.newName("execution")));
    this.#workflows = Array.from({ length: cast.workflows }, () => this.#order(world.newName("workflow")));
    this.#itemCount = random.between(1, RECIPIENTS.length);
    this.#invoices = Array.from({ length: cast.invoices ?? 0 }, () => drawInvoice(random, world.newName("invoice")));
    for (const { document } of this.#invoices) world.see({ kind: "scenario", description: document });
    // Without this coin, the treasury is often too poor for the list.
    if (cast.payoutBy && random.chance(0.8)) ledger.fund(payerOf(cast).address, 100n * ADA);
    this.#payments = cast.hasPayments ? drawPayments(random) : [];
    const refunds = cast.hasPayments && cast.workflows > 0 ? generateRefunds(random, "workflow") : undefined;
    if (cast.hasPayments) world.see({ kind: "owed", items: [...this.#payments, ...(refunds?.items ?? [])] });
    if (cast.workflows === 0) return;
    const children = { flow: cast.hasChildren && flows[0], hasPayout: cast.payoutBy === "workflow" };
    this.#workflow =
      refunds ??
      (cast.isSaga ? generateSaga(random, "workflow", children.flow) : generateWorkflow(random, "workflow", children));
    const { document, innerDocuments = [] } = this.#workflow;
    for (const description of [document, ...innerDocuments]) world.see({ kind: "scenario", description });
  }

  /** After a restore, `survivors` are the runs that the store still has. */
  workloads(client: Client, survivors?: ReadonlySet<string>): Workload[] {
    const { world, cast } = this;
    if (cast.hasSchedule) return [new ScheduleWorkload(world, client), new ScheduledWorkload(world, client)];
    const due = (orders: Order[]): Order[] =>
      survivors ? orders.flatMap((order) => this.#repeat(order, survivors) ?? []) : orders;
    const executions = new ExecutionWorkload(world, client, due(this.#executions));
    const mayTakeId = async (childId: string): Promise<void> => {
      if (!survivors && world.faults.strikes("child's id taken")) await executions.squat(this.#order(childId));
    };
    const list = {
      fromRef: payerOf(cast).ref,
      itemCount: this.#itemCount,
      isForWorkflow: cast.payoutBy === "workflow",
    };
    const payouts = cast.payoutBy && new PayoutWorkload(world, client, list, { mayTakeId });
    const workloads: Workload[] = payouts ? [executions, payouts] : [executions];
    if (cast.hasPayments) {
      // As with other runs, some are not sent again after a restore.
      const payments = this.#payments.filter(() => !survivors || world.random.chance(0.85));
      workloads.push(new PaymentWorkload(world, client, payments), queueWorkload(client));
    }
    if (cast.invoices) {
      const { network } = this;
      workloads.push(
        new InvoiceWorkload(world, client, network, this.#invoices),
        new DepositWorkload(world, client, network),
      );
    }
    if (!this.#workflow) return workloads;
    const parenting = { mayTakeId, sealedPayout: payouts && (() => payouts.sealed()) };
    return [...workloads, new WorkflowWorkload(world, client, this.#workflow, due(this.#workflows), parenting)];
  }

  #order(runId: string): Order {
    const { random } = this.world;
    return {
      runId,
      key: random.maybe(0.5, runId),
      lovelace: this.#amount(),
      flow: random.pickAny(this.flows),
      spendingIdentities: random.maybe(0.25, ["books"]),
      handler: random.pick(["retry", "retry", "fail", HOST_HANDLER, HOST_HANDLER]),
    };
  }

  /** Some lost runs are never repeated, which leaves transactions that nothing explains. One with a key gets a new id. */
  #repeat(order: Order, survivors: ReadonlySet<string>): Order | undefined {
    const { world } = this;
    const laterIds = this.#laterIds.get(order.runId) ?? [];
    const survivor = [order.runId, ...laterIds].find((id) => survivors.has(id));
    if (survivor) return { ...order, runId: survivor };
    if (world.random.chance(0.15)) return undefined;
    if (order.key === undefined) return order;
    const runId = world.newName("repeat");
    this.#laterIds.set(order.runId, [...laterIds, runId]);
    return { ...order, runId };
  }
}

function payerOf({ isMultisig }: Cast): Payer {
  return isMultisig ? VAULT : TREASURY;
}

/** Gives the payers a few coins, and returns a source of amounts. They may be equal, and too large for a double. */
function fund(random: Random, ledger: Ledger, payers: readonly Payer[]): () => bigint {
  const base = random.chance(0.1) ? 2n ** 53n + 1n : 5n * ADA;
  for (const { address } of payers) {
    for (let coins = random.between(1, 4); coins > 0; coins--) ledger.fund(address, base * random.pick([2n, 20n, 20n]));
  }
  return () => base + random.pick([0n, 0n, 2n]);
}
