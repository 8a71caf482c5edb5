/** What must hold once a store with runs that have gone wrong has been upgraded. */
import { completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { attachHost, post, refused, result } from "../api/support.js";
import { eventDigests, eventsAfter } from "./held.js";
import { replayMoves, stillChain } from "./still-chain.js";

const PAID_ONCE = [
  ...["expired", "paid", "cancelled", "abandoned", "landed", "rolled-back", "recovered", "parent"],
  ...["halfway", "refused", "paid-out", "blocked", "poor", "retried"],
];

/** `unpack` gives a new copy of the store, and its facts. */
export function describeTroubledStore(unpack) {
  async function serve() {
    const { storePath, facts } = await unpack();
    const chain = stillChain();
    await replayMoves(chain, facts.moves);
    chain.clock.jump(facts.stoppedAtMs - chain.clock.nowMs());
    const sidecar = await chain.serve(storePath);
    const list = async (filter = {}) => (await sidecar.runs.listRuns(filter)).runs;
    return { ...chain, facts, sidecar, list };
  }

  it("keeps every event as it was, and goes on from the cursor and the page token that callers hold", async () => {
    const { sidecar, facts, list } = await serve();
    const { events, stream, page } = facts;
    expect(await eventDigests(sidecar, events)).toEqual(events);
    const { names } = await eventsAfter(sidecar, stream.cursor, stream.count);
    expect(names.slice(0, stream.count).join(" ")).toBe(stream.names);
    expect((await list({ pageToken: page.pageToken, pageSize: 3 })).map(({ id }) => id)).toEqual(page.ids);
  });

  it("finds each run by the time of its start, its version, the nodes that it is at and what it waits for", async () => {
    const { sidecar, list } = await serve();
    const kinds = new Set();
    for (const { id } of await list()) {
      const { run } = await sidecar.runs.getRun({ runId: id });
      const failedAt = run.detail.case === "workflow" ? run.detail.value.error?.nodeId : undefined;
      const waits = run.waitingFor.map(({ kind, nodeId }) => ({ waitingFor: kind, nodeId }));
      for (const filter of [
        { since: run.createdAt, definitionDigest: run.definitionDigest, nodeId: failedAt },
        ...waits,
      ]) {
        const isFound = (await list(filter)).some((found) => found.id === id);
        // The sidecar is at work meanwhile.
        const hasMoved = (await sidecar.runs.getRun({ runId: id })).run.lastSequence > run.lastSequence;
        expect([id, filter, isFound || hasMoved]).toEqual([id, filter, true]);
        if (isFound) kinds.add(filter.waitingFor);
      }
    }
    expect(kinds.size).toBeGreaterThan(3);
  });

  it("answers each request id as it did before, and carries out none of them again", async () => {
    const { sidecar, facts, list } = await serve();
    async function eventsOfCaller() {
      const pages = await Promise.all((await list()).map(({ id }) => sidecar.events.readEvents({ runId: id })));
      return pages.flatMap(({ events }) => events).filter(({ actor }) => actor === "ada");
    }
    const before = await eventsOfCaller();
    for (const { method, body, reply } of facts.requests)
      expect([method, await post(sidecar, method, body)]).toMatchObject([method, { status: 200, body: reply }]);
    expect(await eventsOfCaller()).toEqual(before);
  });

  it("refuses a request id that comes again with another command", async () => {
    const { sidecar, facts } = await serve();
    const payoutId = facts.payoutIds.retried;
    const idOf = (method) => facts.requests.find((request) => request.method.endsWith(method)).body.requestId;
    const calls = [
      sidecar.runs.cancelRun({ runId: "recovered", requestId: idOf("ResumeExecution") }),
      sidecar.recovery.resumeExecution({ executionId: "recovered", requestId: idOf("RecoverAttempt") }),
      sidecar.recovery.resumeExecution({ executionId: "cancelled", requestId: idOf("CancelRun") }),
      sidecar.runs.cancelRun({ runId: payoutId, requestId: idOf("RetryPayoutItems") }),
      sidecar.payouts.retryPayoutItems({ payoutId, itemIds: ["2"], requestId: idOf("RetryPayoutItems") }),
    ];
    for (const refusal of await Promise.all(calls.map(refused))) expect(refusal).toMatch(/ REQUEST_CONFLICT$/);
  });

  it("finds a run again by its key, and starts nothing", async () => {
    const { sidecar, facts, list } = await serve();
    const before = (await list()).map(({ id }) => id);
    for (const { method, body, id } of facts.starts) {
      const { run, result, payout } = (await post(sidecar, method, body)).body;
      expect([run?.id ?? result?.executionId ?? payout?.id, result?.error]).toEqual([id, undefined]);
    }
    expect((await list()).map(({ id }) => id)).toEqual(before);
  });

  it("gives a cause to each run that needs a person, and to its ancestors", async () => {
    const { sidecar, facts, list } = await serve();
    const { blocked, poor, retried } = facts.payoutIds;
    const causes = async () =>
      Object.fromEntries((await list({ needsAttention: true })).map(({ id, attention }) => [id, attention?.code]));
    await expect.poll(causes, { timeout: 60_000 }).toEqual({
      expired: "TXFLOW_RECOVERY_REQUIRED",
      recovered: "TXFLOW_RECOVERY_REQUIRED",
      abandoned: "TXFLOW_RECOVERY_REQUIRED",
      cancelled: "TXFLOW_PAID_AFTER_ENDING",
      landed: "TXFLOW_PAID_AFTER_ENDING",
      "rolled-back": "TXFLOW_ROLLED_BACK",
      "parent/3": "TXFLOW_RECOVERY_REQUIRED",
      parent: "TXFLOW_RECOVERY_REQUIRED",
      [blocked]: "TXFLOW_EXECUTION_FAILED",
      blocked: "TXFLOW_EXECUTION_FAILED",
      [poor]: "PAYOUT_INSUFFICIENT_FUNDS",
      poor: "WORKFLOW_FAILED",
      [retried]: "PAYOUT_INSUFFICIENT_FUNDS",
      keyless: "SUBSCRIPTION_KEY_MISSING",
      failed: "WORKFLOW_FAILED",
    });
    expect(sidecar.errors).toEqual([]);
  });

  it("finishes every run once an operator has seen to it, with each payment made once", async () => {
    const { sidecar, facts, list, clock, devnet } = await serve();
    const { recovery, workflows } = sidecar;
    const { blocked, retried } = facts.payoutIds;
    await attachHost(sidecar, { provider: () => () => completed({}) });
    for (const name of ["poor", "retried"]) devnet.fund(accountAddress(name), 10n ** 12n);
    await workflows.completeNode({ runId: "keyless", nodeId: "n", result: result() });
    for (const runId of ["failed", "poor"]) await recovery.retryWorkflow({ runId });
    const stopped = ["expired", "cancelled", "abandoned", "landed", "refused", blocked, retried];
    for (const executionId of stopped) await recovery.resumeExecution({ executionId });

    const unfinished = async () =>
      (await list()).flatMap(({ id, state, needsAttention }) =>
        state === RunState.COMPLETED && !needsAttention ? [] : `${id} ${RunState[state]}`,
      );
    for (let blocks = 0; blocks < 300 && (await unfinished()).length > 2; blocks++) {
      devnet.makeBlocks();
      await clock.advance(500);
    }
    expect(await unfinished()).toEqual(["dropped CANCELLED", "abandoned RECOVERY_REQUIRED"]);
    // The run "twin" has paid with the very body that this one abandoned, so this one must not pay as well.
    const { run } = await sidecar.runs.getRun({ runId: "abandoned" });
    expect(run.attention.message).toContain("was abandoned, but the backend has it");
    const payees = devnet.truth.transactions().map(({ outputs }) => outputs[0].address);
    const owed = [...PAID_ONCE.map((name) => `to-${name}`), "via-halfway", "via-refused"];
    expect(payees.sort()).toEqual(owed.map((name) => accountAddress(name)).sort());
    expect(sidecar.errors).toEqual([]);
  });
}
