/** Readers of events. Each keeps a cursor, and goes on from it after a crash or a disconnection. */
import { Refusal } from "../../src/core/errors.js";
import { hasEnded, type RunEvent } from "../../src/core/run.js";
import type { EventCursor } from "../../src/runtime/event-log.js";
import { Breach } from "../checkers/checker.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";

/** The consumer that reads every run's events, and must have them all in the end. */
export const TAILER = "tailer";

/** Follows all runs for as long as the world runs. */
export async function tailAll(world: World, client: Client, onEvent: (event: RunEvent) => void): Promise<void> {
  let cursor: EventCursor | undefined;
  // Reading after every commit is costly, so most runs read now and then.
  const pauseMs = world.random.pick([0, 4_000, 4_000, 4_000]);
  for (;;) {
    const refusal = await client.call(async ({ events }) => {
      if (!cursor) world.see({ kind: "cursor", consumer: TAILER });
      cursor ??= await events.cursorAt("oldest");
      for await (const batch of events.followAll(cursor, new AbortController().signal)) {
        if (client.isClosed) return;
        cursor = batch.cursor;
        for (const event of batch.events) {
          world.see({ kind: "event", consumer: TAILER, event });
          onEvent(event);
        }
        if (await leaves(world)) return;
        if (pauseMs > 0) await world.sleep(1, pauseMs);
      }
    });
    if (isGone(world, refusal, TAILER)) cursor = undefined;
  }
}

/** Follows one run until it ends. */
export async function followRun(world: World, client: Client, runId: string): Promise<void> {
  const consumer = world.newName("follower");
  let sequence = 0;
  world.see({ kind: "waiting", consumer, runId });
  for (let isDone = false; !isDone; ) {
    const outcome = await client.call(async ({ events }) => {
      for await (const batch of events.follow(runId, sequence, new AbortController().signal)) {
        if (client.isClosed) return "left";
        for (const event of batch) world.see({ kind: "event", consumer, event });
        sequence = batch.at(-1)?.sequence ?? sequence;
        if (await leaves(world)) return "left";
      }
      return "ended";
    });
    isDone = isGone(world, outcome, consumer, runId) || outcome === "ended";
  }
  world.see({ kind: "told", consumer });
}

/** Waits for a run to end, as `AwaitRun` does. */
export async function awaitRun(world: World, client: Client, runId: string): Promise<void> {
  const consumer = world.newName("awaiter");
  world.see({ kind: "waiting", consumer, runId });
  const reply = await client.call(({ runtime }) =>
    runtime.until(runId, ({ record }) => hasEnded(record.state), new AbortController().signal),
  );
  client.unlessMissing(runId, reply);
  world.see({ kind: "told", consumer });
}

/** Reads a run's events page by page, to the last. Gives its number, or nothing if the first ones are gone. */
export async function readRun(world: World, client: Client, runId: string, after: number): Promise<number | undefined> {
  const consumer = world.newName("reader");
  const limit = world.random.pick([7, 100]);
  world.see({ kind: "cursor", consumer, runId, sequence: after });
  for (let sequence = after; ; ) {
    const page = await client.call(({ events }) => events.read(runId, sequence, limit));
    if (isGone(world, page, consumer, runId)) return undefined;
    for (const event of page) world.see({ kind: "event", consumer, event });
    sequence = page.at(-1)?.sequence ?? sequence;
    if (page.length < limit) return sequence;
  }
}

async function leaves(world: World): Promise<boolean> {
  if (world.faults.strikes("slow consumer")) await world.sleep(1, 3_000);
  return world.faults.strikes("consumer reconnects");
}

/** A consumer has no reason to be refused unless the events, or the whole run, are gone. */
function isGone(world: World, outcome: unknown, consumer: string, runId?: string): outcome is Refusal {
  if (!(outcome instanceof Refusal)) return false;
  if (outcome.code === "EVENTS_COMPACTED") world.see({ kind: "eventsGone", consumer, runId });
  else if (outcome.code === "RUN_NOT_FOUND" && runId) world.see({ kind: "missing", runId });
  else throw new Breach("events", `${consumer} was refused: ${outcome.message}`);
  return true;
}
