import { invariant } from "../../src/core/errors.js";
import { jsonObject } from "../../src/core/json/value.js";
import { hasEnded } from "../../src/core/run.js";
import type { StartRequest } from "../../src/txflow/start/request.js";
import type { View } from "../world/facts.js";
import { SECRET, SECRET_REF } from "../world/planted-values.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, recover, resume } from "./commands.js";
import type { Order, Workload } from "./workload.js";

/** Starts TxFlows, and looks after executions, those that workflows started too. */
export class ExecutionWorkload implements Workload {
  readonly kind = "execution";
  /** The revision at which a run was last refused a resume. */
  readonly #refusedAt = new Map<string, number>();
  readonly #hadSecondChance = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly orders: readonly Order[],
  ) {}

  async start(): Promise<void> {
    const { world, orders } = this;
    // A crowd comes both all at once, to contend for coins, and in turn, to meet what earlier ones have spent.
    const delaysMs = orders.length > 2 ? [0, 0, 4_000, 20_000] : [0, 100, 6_000];
    await Promise.all(orders.map((order) => this.#start(order, world.random.pick(delaysMs))));
  }

  /** An execution that needs recovery is always resumed. One that has stopped otherwise may be, once. */
  async attend({ record: { id, state, revision, needsAttention } }: View): Promise<boolean> {
    if (!hasEnded(state) || (state === "COMPLETED" && !needsAttention) || this.#refusedAt.get(id) === revision)
      return false;
    if (state !== "RECOVERY_REQUIRED") {
      if (this.#hadSecondChance.has(id)) return false;
      this.#hadSecondChance.add(id);
      if (this.world.random.chance(0.3)) return false;
    }
    if (!(await this.client.request(resume(id)))) this.#refusedAt.set(id, revision);
    return true;
  }

  interfere({ record: { id, state }, result }: View): Promise<unknown> {
    const { random } = this.world;
    if (random.chance(hasEnded(state) ? 0.1 : 0.8)) return this.#cancelAndRegret(id);
    const attempt = random.pickAny(result?.attempts ?? []);
    return this.client.request(attempt && random.chance(0.5) ? recover(id, attempt) : resume(id));
  }

  /** Starts an execution under the id that a child is going to get. Whichever comes second must not take it for its own. */
  async squat(order: Order): Promise<void> {
    await this.#start(order, 0);
  }

  async #start({ runId, key, flow, lovelace, spendingIdentities }: Order, latestMs: number): Promise<void> {
    const { world } = this;
    invariant(flow, `${runId} has no flow`);
    const request: StartRequest = {
      source: { name: flow.name },
      executionId: runId,
      bindings: jsonObject({ amount: lovelace, memo: flow.hasMemo ? SECRET : undefined }),
      secureBindingRefs: new Map(flow.hasMemo ? [["memo", SECRET_REF]] : []),
      spendingIdentities,
      ...(key && { keyNamespace: "orders", key }),
    };
    world.see({ kind: "ordered", runId, lovelace });
    await world.sleep(0, latestMs);
    await this.client.request({
      name: "start",
      runId,
      async send({ executions }, caller) {
        const { outcome, result } = await executions.start({ ...request, caller });
        return outcome === "REFUSED" ? `${result.error?.code}` : outcome;
      },
    });
  }

  async #cancelAndRegret(runId: string): Promise<void> {
    await this.client.request(cancel(runId));
    if (this.world.random.chance(0.5)) return;
    await this.world.sleep(0, this.world.random.pick([10, 3_000]));
    await this.client.request(resume(runId));
  }
}
