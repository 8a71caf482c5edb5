import { readObject } from "../../src/core/json/data.js";
import { hasEnded } from "../../src/core/run.js";
import type { Trigger } from "../../src/schedule/commands.js";
import type { Terms } from "../../src/schedule/schedule.js";
import { MINUTE_MS } from "../../src/txflow/document/duration.js";
import { ACTION_TYPE, outputJson } from "../hosts/answers.js";
import type { View } from "../world/facts.js";
import { EXACT_JSON } from "../world/planted-values.js";
import { START_MS } from "../world/scheduler.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { cancel, toWorkflow } from "./commands.js";
import type { Workload } from "./workload.js";

const NAME = "minutely";
/** How many rounds a schedule is left to itself once faults have stopped, so that it can be seen to go on. */
const CALM_ROUNDS = 12;

/** Adds a schedule that is due every minute, pauses and triggers it, and removes it in the end. */
export class ScheduleWorkload implements Workload {
  readonly kind = "schedule";
  #calmRounds = 0;

  constructor(
    private readonly world: World,
    private readonly client: Client,
  ) {}

  async start(): Promise<void> {
    const { world, client } = this;
    const { random } = world;
    const document = documentFor(random.pick([1, 50, 80]));
    const terms: Terms = {
      name: NAME,
      workflow: NAME,
      cron: "* * * * *",
      zone: "UTC",
      overlap: random.pick(["SKIP", "QUEUE", "ALLOW"] as const),
      catchUp: random.pick(["LATEST", "ALL", "NONE"] as const),
      handler: "retry",
    };
    for (const description of [JSON.stringify(terms), document]) world.see({ kind: "scenario", description });
    await client.insist(({ workflows }) => workflows.starts.register(document));
    const input = readObject("input", `{"given":{"exact":${EXACT_JSON}}}`);
    await client.insist(({ schedules }) => schedules.add(terms, input, {}));
  }

  async attend({ record, waits }: View): Promise<boolean> {
    if (hasEnded(record.state) || !this.world.isCalm) return false;
    if (++this.#calmRounds > CALM_ROUNDS) await this.#command("removeSchedule");
    else if (waits.some(({ kind }) => kind === "OPERATOR")) await this.#command("resumeSchedule");
    return true;
  }

  interfere(): Promise<unknown> {
    const { world } = this;
    const deed = world.random.pick([
      "pauseSchedule",
      "resumeSchedule",
      "resumeSchedule",
      "extra",
      "due",
      "due",
    ] as const);
    if (deed === "extra") return this.#trigger({ kind: "trigger", extraKey: world.newName("extra") });
    if (deed !== "due") return this.#command(deed);
    // The schedule itself may be starting this very time.
    const minute = Math.floor((world.clock.nowMs() - START_MS) / MINUTE_MS) - world.random.between(0, 1);
    return this.#trigger({ kind: "trigger", dueMs: START_MS + minute * MINUTE_MS });
  }

  #command(kind: "pauseSchedule" | "resumeSchedule" | "removeSchedule"): Promise<unknown> {
    return this.client.request({
      name: kind,
      send: ({ schedules }, caller) => schedules.command(NAME, { kind }, caller).then(() => "done"),
    });
  }

  #trigger(trigger: Trigger): Promise<unknown> {
    const { signal } = new AbortController();
    return this.client.request({
      name: "trigger",
      send: async ({ schedules }, { reason }) =>
        (await schedules.trigger(NAME, trigger, { reason }, signal)).runId === undefined ? "queued" : "started",
    });
  }
}

/** Attends to the runs that the schedule starts. */
export class ScheduledWorkload implements Workload {
  readonly kind = "workflow";

  constructor(
    private readonly world: World,
    private readonly client: Client,
  ) {}

  async start(): Promise<void> {}

  async attend({ record: { id: runId }, waits }: View): Promise<boolean> {
    const { nodeId = "", visitId } = waits.find(({ kind }) => kind === "COMPLETION") ?? {};
    if (visitId === undefined) return false;
    const token = this.world.newName("completion");
    this.world.see({ kind: "result", runId, visitId, token });
    const result = { status: "COMPLETED", output: readObject("output", outputJson(token, 1)) } as const;
    await this.client.request(toWorkflow(runId, { kind: "complete", nodeId, visitId, result }));
    return true;
  }

  interfere({ record: { id, state } }: View): Promise<unknown> {
    return this.client.request(state === "FAILED" ? toWorkflow(id) : cancel(id));
  }
}

/** A run that waits for more than a minute overlaps the next. */
function documentFor(waitSeconds: number): string {
  const nodes = [
    { id: "start", type: "start" },
    { id: "work", type: "action", config: { actionType: ACTION_TYPE, inputs: { given: "context.given" } } },
    { id: "wait", type: "wait", config: { duration: `PT${waitSeconds}S` } },
    { id: "end", type: "end" },
  ];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `to-${id}`, source: nodes[index]?.id, target: id }));
  return JSON.stringify({ id: NAME, name: NAME, nodes, edges });
}
