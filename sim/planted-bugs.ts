/** Bugs that the simulator must catch. Each is a small edit of the source, made in a temporary copy. */
export interface PlantedBug {
  readonly name: string;
  /** From the project's root. */
  readonly file: string;
  /** Must occur in the file exactly once. */
  readonly text: string;
  readonly replacement: string;
  /** Set for a bug that shows only on a shared store. Every run then has so many sidecars. */
  readonly sidecars?: number;
}

export const PLANTED_BUGS: readonly PlantedBug[] = [
  {
    name: "reply before commit",
    file: "src/runtime/runs.ts",
    text: "woken = await this.ports.store.commit(commit);",
    replacement: `const stored = this.ports.store.commit(commit);
      if (commit.request) {
        stored.then((woken) => this.#listeners.map((l) => l.committed(run, commit, woken)), ignore);
        slot.run = run;
        return true;
      }
      woken = await stored;`,
  },
  {
    name: "no conflict rule for a rebuild",
    file: "src/runtime/execution/step-build.ts",
    text: "return { context, spender, wallets, earlier, ...inputs };",
    replacement: "return { context, spender, wallets, earlier: [], ...inputs };",
  },
  {
    name: "expiry judged by the tip alone",
    file: "src/ledger/sighting.ts",
    text: "fate && tipHeight - fate.height >= settlementDepth",
    replacement: "fate",
  },
  {
    name: "a stale answer accepted",
    file: "src/host/switchboard.ts",
    text: "const pending = this.#pending.get(callbackId);",
    replacement: `const family = callbackId.replace(/execute-\\d+$/, "execute-");
      const pending = this.#pending.get(callbackId) ?? this.#pending.values().find((p) => p.call.id.startsWith(family));`,
  },
  {
    name: "a skipped event number",
    file: "src/runtime/step.ts",
    text: "const { definition, record: old } = before;",
    replacement: `const { definition } = before;
  const skipped = before.record.state === "FAILED" && events.length > 0 ? 1 : 0;
  const old = { ...before.record, lastSequence: before.record.lastSequence + skipped };`,
  },
  {
    name: "an item batched again while its attempt is live",
    file: "src/payout/batch.ts",
    text: "mayPay || !hasEnded(state)",
    replacement: "!hasEnded(state)",
  },
  {
    name: "a timer lost on restart",
    file: "src/runtime/dispatcher.ts",
    text: "this.wake(await this.ports.store.queues());",
    replacement: 'this.wake((await this.ports.store.queues()).filter((queue) => queue !== "workflow.timer"));',
  },
  {
    name: "no check for a stale run",
    file: "src/runtime/runs.ts",
    text: "if (!slot.run || !(await this.#isStale(",
    replacement: "if (slot || !(await this.#isStale(",
    sidecars: 3,
  },
  {
    name: "no polling for effects",
    file: "src/runtime/peer-watch.ts",
    text: "await this.peers.dueTimes()",
    replacement: "[]",
    sidecars: 3,
  },
  {
    name: "no polling for runs that moved",
    file: "src/runtime/peer-watch.ts",
    text: "await runs.catchUp();",
    replacement: "",
    sidecars: 3,
  },
  {
    name: "the cause of a commit ignored",
    file: "src/runtime/step.ts",
    text: "      cause,\n",
    replacement: "",
    sidecars: 3,
  },
];
