import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { Runtime } from "../../src/runtime/runtime.js";
import { IN_MEMORY } from "../../src/store/location.js";
import { FakeClock } from "./fake-clock.js";
import { FakeHosts } from "./fake-hosts.js";
import { openTestStore } from "./stores.js";

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const tempStorePath = () => join(tempFolder(), "store.db");

let nextId = 0;

/**
 * A runtime on a real store. Register run types, then call `runtime.dispatcher.start()`.
 * `settle` waits until the store has gone quiet. `kill` drops the process's state, and any write that has not begun.
 */
export async function openRuntime({
  path = IN_MEMORY,
  clock = new FakeClock(),
  hosts = new FakeHosts(),
  ...rest
} = {}) {
  const { store: real, peers } = await openTestStore(path);
  const underWay = new Set();
  let calls = 0;
  let killed = false;
  const watched =
    (method) =>
    async (...args) => {
      calls++;
      const outcome = killed ? undefined : method(...args);
      underWay.add(outcome);
      try {
        const result = await outcome;
        return killed ? new Promise(() => {}) : result;
      } finally {
        underWay.delete(outcome);
        calls++;
      }
    };
  const store = Object.fromEntries(Object.entries(real).map(([name, method]) => [name, watched(method)]));
  for (const name of peers ? ["claim", "release", "revision", "hasLease"] : [])
    peers[name] = watched(peers[name].bind(peers));
  const errors = [];
  const log = { info() {}, warn() {}, error: (message, fields) => errors.push({ message, ...fields }) };
  const newId = () => `run-${++nextId}`;
  const runtime = new Runtime({
    store,
    peers,
    clock,
    hosts,
    log,
    random: () => 0.5,
    newId,
    giveWay: setImmediate,
    ...rest,
  });

  const settle = async () => {
    for (let quietTurns = 0; quietTurns < 3; ) {
      const before = calls;
      // SQLite answers within a turn of the event loop, and PostgreSQL does not.
      await (peers && underWay.size > 0 ? Promise.allSettled(underWay) : setImmediate());
      quietTurns = calls === before ? quietTurns + 1 : 0;
    }
  };
  const kill = async () => {
    if (killed) return;
    killed = true;
    runtime.dispatcher.stop();
    await real.close();
  };
  onTestFinished(kill);
  return { runtime, store, clock, hosts, errors, settle, kill, advance: (byMs) => clock.advance(byMs, settle) };
}
