import { readObject } from "../../src/core/json/data.js";
import { childRunId } from "../../src/core/run.js";
import type { Wait } from "../../src/core/wait.js";
import type { Command } from "../../src/workflow/durable/contract.js";
import { historyOf, settingsIn } from "../checkers/history.js";
import { originalId } from "../generate/renamed.js";
import type { GeneratedWorkflow } from "../generate/workflow.js";
import { outputJson } from "../hosts/answers.js";
import type { View } from "../world/facts.js";
import { EXACT_JSON } from "../world/planted-values.js";
import type { World } from "../world/world.js";
import { Approvers, STARTER } from "./approvers.js";
import type { Client } from "./client.js";
import { cancel, toWorkflow } from "./commands.js";
import { Migrator } from "./migrator.js";
import { SagaOperator } from "./saga-operator.js";
import type { Order, Parenting, Workload } from "./workload.js";

/** More than any loop asks for, so that a caller's completion ends the loop. */
const LAST_TURN = 9;
/** The keys that the first child of a generated workflow most often gets. */
const LIKELY_CHILD_KEYS = ["3", "4", "5"];

/** Starts runs of one workflow, answers their tasks, publishes their messages and retries them. */
export class WorkflowWorkload implements Workload {
  readonly kind = "workflow";
  /** Each is sent only after its run has started, and carries its own id as its token. */
  readonly #messages: { readonly runId: string; readonly type: string; readonly token: string }[] = [];
  readonly #retried = new Set<string>();
  readonly #approvers: Approvers;
  readonly #migrator: Migrator;
  readonly #sagas: SagaOperator;

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly workflow: GeneratedWorkflow,
    private readonly orders: readonly Order[],
    private readonly parenting: Parenting,
  ) {
    this.#approvers = new Approvers(world, client);
    this.#migrator = new Migrator(world, client, workflow);
    this.#sagas = new SagaOperator(world, client, (runId, nodeId, visitId) =>
      this.#complete(runId, { kind: "COMPLETION", description: "", nodeId, visitId }),
    );
  }

  async start(): Promise<void> {
    for (const document of [...(this.workflow.innerDocuments ?? []), this.workflow.document]) {
      const { name, diagnostics } = await this.client.insist(({ workflows }) => workflows.starts.register(document));
      if (!name) throw new Error(`A generated workflow is not valid: ${JSON.stringify(diagnostics)}`);
    }
    await Promise.all(this.orders.map((order) => this.#start(order)));
  }

  async attend({ record: { id, state }, waits }: View): Promise<boolean> {
    if (state === "FAILED" && !this.#retried.has(id)) {
      this.#retried.add(id);
      await this.#command(id, { kind: "retry" });
      return true;
    }
    if (this.workflow.innerDocuments && waits.some(({ kind }) => kind === "OPERATOR")) {
      await this.#sagas.attend(id);
      return true;
    }
    const ours = waits.filter(({ kind }) => kind === "TASK" || kind === "COMPLETION" || kind === "MESSAGE");
    await Promise.all(
      ours.map((wait) => (wait.kind === "MESSAGE" ? this.#sendIfDue(id, wait) : this.#complete(id, wait))),
    );
    return ours.length > 0;
  }

  interfere({ record: { id, name, state }, waits }: View): Promise<unknown> {
    const { random } = this.world;
    if (random.chance(0.15)) return this.#migrator.move(id, name);
    const wait = random.pickAny(waits.filter(({ visitId }) => visitId !== undefined));
    if (wait && random.chance(0.5)) return this.#complete(id, wait);
    const choice = this.workflow.innerDocuments && random.maybe(0.2, random.pick(["skip", "force"] as const));
    if (random.chance(state === "FAILED" ? 0.1 : 0.4)) return this.client.request(cancel(id, choice));
    return this.#command(id, random.chance(0.8) ? { kind: "retry" } : { kind: "redirect", targetNodeId: "end" });
  }

  async #start({ runId, key, lovelace, handler }: Order): Promise<void> {
    const { world, workflow } = this;
    const payout = JSON.stringify((await this.parenting.sealedPayout?.()) ?? {});
    const request = {
      source: { name: workflow.name },
      id: runId,
      key,
      handler,
      context: readObject(
        "context",
        `{"order":"${runId}","given":{"exact":${EXACT_JSON}},"amount":${lovelace},"payout":${payout}}`,
      ),
    };
    world.see({ kind: "ordered", runId, lovelace });
    if (workflow.hasChild) await this.parenting.mayTakeId(childRunId(runId, world.random.pick(LIKELY_CHILD_KEYS)));
    await world.sleep(0, world.random.pick([0, 3_000]));
    await this.client.request({
      name: "start",
      runId,
      send: async ({ workflows }, caller) =>
        (await workflows.starts.start({ ...request, caller: { ...caller, ...STARTER } })).created
          ? "CREATED"
          : "EXISTING",
      onRepeat: () => "EXISTING",
    });
    const following = [this.#migrator.follow(runId), workflow.innerDocuments && this.#sagas.follow(runId)];
    for (const type of workflow.receivers.keys()) {
      if (world.random.chance(0.5)) await world.sleep(0, 2_000).then(() => this.#publish(runId, type));
    }
    await Promise.all(following);
  }

  /** Sends no message while the run has one to look back on, since a second would hide that it missed the first. */
  async #sendIfDue(runId: string, { subject: type = "" }: Wait): Promise<void> {
    const sent = this.#messages.filter((message) => message.runId === runId && message.type === type);
    if (sent.length > 0 && this.workflow.receivers.get(type)?.looksBack) {
      const taken = historyOf(await this.client.view(runId, true)).map(({ token }) => token);
      if (sent.some(({ token }) => !taken.includes(token))) return;
    }
    await this.#publish(runId, type);
  }

  async #publish(runId: string, type: string): Promise<void> {
    const token = this.world.newName("message");
    const body = readObject(
      "message",
      `{"type":"${type}","about":"${runId}","token":"${token}","exact":${EXACT_JSON}}`,
    );
    await this.client.request(
      {
        name: "publish",
        send: async ({ workflows }, caller) =>
          (await workflows.messages.publish(token, body, caller)) ? "CREATED" : "EXISTING",
        onRepeat: () => "EXISTING",
      },
      token,
    );
    this.#messages.push({ runId, type, token });
  }

  async #complete(runId: string, wait: Wait): Promise<void> {
    const { world } = this;
    const { kind, nodeId = "", visitId = "" } = wait;
    const { approvals, shows } = settingsIn(this.workflow.document).get(originalId(nodeId)) ?? {};
    if (approvals) return this.#approvers.attend(runId, wait, shows !== undefined);
    if (kind === "TASK" && world.random.chance(0.2)) {
      await this.#command(runId, { kind: "claim", claimant: "ann", nodeId, visitId });
    }
    const token = world.newName("completion");
    world.see({ kind: "result", runId, visitId, token });
    const result = { status: "COMPLETED", output: readObject("output", outputJson(token, LAST_TURN)) } as const;
    await this.#command(runId, { kind: "complete", nodeId, visitId, result });
  }

  #command(runId: string, command: Command): Promise<unknown> {
    return this.client.request(toWorkflow(runId, command));
  }
}
