import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import type { RunRecord } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import type { Signal } from "../../core/signal.js";
import { Calendar } from "../../schedule/calendar.js";
import { notFound, type ScheduleCommand, type Trigger, whyNoRun } from "../../schedule/commands.js";
import { add } from "../../schedule/machine.js";
import {
  checkRequest,
  contextFor,
  occasionInHand,
  occasionKey,
  type Schedule,
  scheduleKey,
  type Terms,
} from "../../schedule/schedule.js";
import type { Run } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import type { WorkflowStarts } from "../workflow/starts.js";
import { liveRunOf, type ScheduleType, scheduleType } from "./schedule-type.js";

/** Schedules on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Schedules {
  readonly #type: ScheduleType;

  constructor(
    private readonly runtime: Runtime,
    private readonly starts: WorkflowStarts,
  ) {
    this.#type = scheduleType(runtime.ports.store, starts);
    runtime.runs.register(this.#type);
  }

  async add(terms: Terms, input: JsonObject, caller: Caller): Promise<{ id: string; created: boolean }> {
    const { runs, definitions, ports } = this.runtime;
    checkRequest(terms.name, input);
    const { name, workflow, cron, zone, overlap, catchUp, handler } = terms;
    const requestDigest = sha256(
      JSON.stringify([workflow, cron, zone, overlap, catchUp, handler, writeCanonicalJson(input)]),
    );
    const startKey = scheduleKey(name);
    const earlier = await ports.store.runByKey(startKey);
    if (earlier) return repeatOf(earlier.record, requestDigest);
    // A fault in the input should show now, and not at the end of the month.
    const context = contextFor(name, new Calendar(terms), ports.clock.nowMs(), input);
    await this.starts.rehearse({ source: { name: workflow }, context, handler, caller });
    const { tokenName, actor, role, wallets } = caller;
    const run = {
      id: ports.newId(),
      name,
      startKey,
      requestDigest,
      definition: await definitions.save(this.#type, "schedule"),
    };
    const given = { terms, owner: { tokenName, actor, role, wallets } };
    const creation = await runs.create(this.#type, run, ({ nowMs }) => add(given, input, nowMs), caller);
    return creation.created ? { id: run.id, created: true } : repeatOf(creation.existing, requestDigest);
  }

  async idOf(name: string): Promise<string> {
    const stored = await this.runtime.ports.store.runByKey(scheduleKey(name));
    if (!stored) throw notFound(name);
    return stored.record.id;
  }

  /** Gives the schedule's id. */
  async command(name: string, command: ScheduleCommand, caller: Caller): Promise<string> {
    const id = await this.idOf(name);
    await this.runtime.commands.submit(id, command, caller);
    return id;
  }

  /** Gives no run if that has to wait for an earlier one. */
  async trigger(
    name: string,
    trigger: Trigger,
    caller: Caller,
    signal: Signal,
  ): Promise<{ runId?: string; created: boolean }> {
    const { runtime } = this;
    const startKey = occasionKey(name, trigger);
    const findRun = async (): Promise<string | undefined> => (await runtime.ports.store.runByKey(startKey))?.record.id;
    const earlier = await findRun();
    if (earlier !== undefined) return { runId: earlier, created: false };
    const id = await this.command(name, trigger, caller);
    const occasionIn = ({ state }: Run): Schedule["pending"][number] | undefined =>
      (state as Schedule).pending.find((occasion) => occasionKey(name, occasion) === startKey);
    const isQueued = await runtime.runs.read(this.#type, id, async (run) => {
      const occasion = occasionIn(run);
      if (!occasion?.waits) return false;
      return occasion !== occasionInHand(run.state) || (await liveRunOf(runtime.ports.store, run.state)) !== undefined;
    });
    if (isQueued) return { runId: await findRun(), created: true };
    await runtime.until(id, (run) => !occasionIn(run), signal);
    signal.throwIfAborted();
    const runId = await findRun();
    if (runId !== undefined) return { runId, created: true };
    throw await runtime.runs.read(this.#type, id, ({ state }) => whyNoRun(state));
  }
}

function repeatOf(
  { id, name, requestDigest: known }: RunRecord,
  requestDigest: string,
): { id: string; created: false } {
  if (known === requestDigest) return { id, created: false };
  const message = `There is a schedule named ${name} already, with other terms or other input. Remove it first`;
  throw new Refusal("conflict", "SCHEDULE_CONFLICT", message);
}
