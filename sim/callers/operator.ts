import type { RunEvent } from "../../src/core/run.js";
import { isBusy } from "../checkers/busy.js";
import type { Archive } from "../sidecar/archive.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";
import { dismiss, everyCommand } from "./commands.js";
import { awaitRun, followRun, readRun, tailAll } from "./consumers.js";
import type { Keyholder } from "./keyholder.js";
import type { Releaser } from "./releaser.js";
import type { Workload } from "./workload.js";

const ROUND_MS = 5_000;
/** By then, calls that were under way have been answered, and their events have been read. */
const LINGER_MS = 10_000;
/** Many times what the longest generated run takes. */
const MAX_CALM_MS = 20 * 60_000;

/** Watches all runs. While faults strike, it gets in their way. At all times, it gives them what they wait for. */
export class Operator {
  /** Every run that it has heard of, and whether that was at rest when it last looked. */
  readonly #isAtRest = new Map<string, boolean>();
  readonly #compactedThrough = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly client: Client,
    private readonly workloads: readonly Workload[],
    private readonly archive: Archive,
    private readonly releaser: Releaser,
    private readonly keyholder: Keyholder,
  ) {
    archive.copy = (runId) => this.#read(runId, 0);
    world.spawn(tailAll(world, client, (event) => this.#react(event)));
    world.spawn(this.#actUnprompted());
  }

  async attendUntilCalm(): Promise<void> {
    while (!this.world.isCalm) {
      await this.world.sleep(500, 2 * ROUND_MS);
      if (!this.world.isCalm) await this.#makeRound();
    }
  }

  /** Resolves when no run moves or waits any more, but for an operator who has been refused. */
  async bringToRest(): Promise<void> {
    const { world } = this;
    // Runs that are quiet only because the sidecar is down are not at rest.
    await world.sleep(100).then(() => this.client.call(async () => {}));
    for (let waitedMs = 0, quietMs = 0; quietMs <= LINGER_MS; waitedMs += ROUND_MS) {
      const isQuiet = ![...this.#isAtRest.values()].includes(false);
      quietMs = isQuiet ? quietMs + ROUND_MS : 0;
      const busy = await this.#makeRound();
      if (waitedMs > MAX_CALM_MS) throw new Error(`These runs never come to rest: ${busy.join(", ")}`);
      // Uneven, or rounds could keep step with a timeout and find a run at the same brief wait each time.
      await world.sleep(ROUND_MS, ROUND_MS + 900);
    }
  }

  /** Stops retention, and gives every run that it has deleted or that the sidecar lists. */
  async readEverything(): Promise<Map<string, View>> {
    const { world, client, archive } = this;
    for (const workload of this.workloads) await workload.repeat?.();
    archive.copy = undefined;
    const views = new Map(archive.deleted);
    for (const { id } of await client.insist(({ runtime }) => runtime.ports.store.listRuns({}, 2 ** 31, 1_000))) {
      const view = await this.#read(id, world.random.next());
      if (view) views.set(id, view);
    }
    return views;
  }

  /** Reads a run in full, and its events but for the share that is `skipped` at their start. */
  async #read(runId: string, skipped: number): Promise<View | undefined> {
    const view = await this.client.view(runId, true);
    if (!view) return undefined;
    await this.#workloadOf(view)?.inspect?.(view);
    const after = Math.max(this.#compactedThrough.get(runId) ?? 0, Math.round(skipped * view.record.lastSequence));
    await readRun(this.world, this.client, runId, after);
    return view;
  }

  /** Gives the runs that are not at rest. */
  async #makeRound(): Promise<string[]> {
    const busy = (): string[] => [...this.#isAtRest].flatMap(([id, isAtRest]) => (isAtRest ? [] : id));
    await Promise.all(busy().map((id) => this.#attend(id)));
    return busy();
  }

  async #attend(runId: string): Promise<void> {
    // An event that comes meanwhile takes this back.
    this.#isAtRest.set(runId, true);
    const view = await this.client.view(runId);
    if (!view) return;
    // Hosts and sidecars die so often here that a healthy step can meet as many deaths as one that causes them.
    if (view.record.attention?.fault?.code.includes("_KILLS_")) await this.client.request(dismiss(runId));
    await this.releaser.attend(this.client, view);
    await this.keyholder.attend(view);
    const wasHelped = await this.#workloadOf(view)?.attend(view);
    const isWaiting = isBusy(view);
    if (wasHelped || isWaiting) this.#isAtRest.set(runId, false);
  }

  /** Acting just after an event finds the moments at which a run is between two states. */
  #react({ runId, type, reason }: RunEvent): void {
    const { world } = this;
    const isAwaitable = !this.#isAtRest.has(runId) && type !== "QUEUE_OPENED";
    if (isAwaitable && world.random.chance(0.15)) world.spawn(followRun(world, this.client, runId));
    if (isAwaitable && world.random.chance(0.4)) world.spawn(awaitRun(world, this.client, runId));
    this.#isAtRest.set(runId, false);
    const isEnding = /^(WORKFLOW|EXECUTION)_(COMPLETED|FAILED|CANCELLED)$/.test(type);
    if (isEnding && world.faults.strikes("operator compacts")) world.spawn(this.#compact(runId));
    if (world.faults.strikes("operator interferes")) world.spawn(this.#interfere(runId));
    if (type === "ATTENTION_NEEDED" && world.faults.strikes("operator dismisses"))
      world.spawn(this.client.request(dismiss(runId)));
    // A window may be shorter than the time between two rounds.
    if (type === "SIGNATURES_REQUESTED" && world.isCalm)
      world.spawn(this.client.view(runId).then((view) => view && this.keyholder.attend(view)));
    if (reason !== undefined) this.#mayReuse(reason, runId);
  }

  /** An event with a command's id as its reason shows that the command changed the run, so that its id is taken. */
  #mayReuse(requestId: string, runId: string): void {
    const { world, client } = this;
    const first = client.callWith(requestId);
    const commands = everyCommand(runId);
    const isCommand = first?.runId === runId && commands.some(({ name }) => name === first.name);
    if (!isCommand || !world.faults.strikes("request id reused")) return;
    world.spawn(client.reuse(requestId, world.random.pick(commands.filter(({ name }) => name !== first.name))));
  }

  async #actUnprompted(): Promise<void> {
    const { world } = this;
    while (!world.isCalm) {
      await world.sleep(1, 2_000);
      const runId = world.random.pickAny([...this.#isAtRest.keys()]);
      if (runId && world.faults.strikes("operator acts unprompted")) world.spawn(this.#interfere(runId));
    }
  }

  async #interfere(runId: string): Promise<void> {
    await this.world.sleep(0, this.world.random.pick([0, 30, 2_000]));
    if (this.world.random.chance(0.25))
      return void (await this.client.request(this.world.random.pick(everyCommand(runId))));
    const view = await this.client.view(runId, true);
    if (view) await this.#workloadOf(view)?.interfere(view);
  }

  /** Reads the events first, as an archive would, so that the checkers still get to see them all. */
  async #compact(runId: string): Promise<void> {
    const { world, client } = this;
    const from = this.#compactedThrough.get(runId) ?? 0;
    const last = await readRun(world, client, runId, from);
    if (last === undefined || last === from) return;
    const throughSequence = world.random.between(from + 1, last);
    world.see({ kind: "compacting", runId, throughSequence });
    this.#compactedThrough.set(runId, Math.max(throughSequence, this.#compactedThrough.get(runId) ?? 0));
    await client.call(({ events }) => events.compact(runId, throughSequence));
  }

  #workloadOf({ record }: View): Workload | undefined {
    return this.workloads.find(({ kind }) => kind === record.kind);
  }
}
