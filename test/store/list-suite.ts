/** How every implementation of the store port lists and counts runs. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { indexedTags, nodeTag, waitTag } from "../../src/core/tags.js";
import { commitOf } from "./records.js";

const NEWEST = Number.MAX_SAFE_INTEGER;
const ids = (rows) => rows.map(({ id }) => id);
const STATES = ["RUNNING", "WAITING", "COMPLETED", "FAILED"];
const [TASK, HOST, ASK, PAY] = [waitTag("TASK"), waitTag("HOST"), nodeTag("ask"), nodeTag("pay\n")];

/** More than two spans of runs. Some values are rare, and the clock jitters, and once goes far back. */
const recordFor = (n) => ({
  kind: n % 7 === 0 ? "execution" : "workflow",
  name: n % 401 === 0 ? "rare" : `name-${n % 2}`,
  definitionDigest: `digest-${n % 3}`,
  state: STATES[n % 11 === 0 ? 3 : n % 3],
  needsAttention: n % 11 === 0,
  parentId: n % 5 === 0 ? "parent" : undefined,
  createdMs: n === 1_100 ? 50 : 10 * n + (n % 4) * 15,
  labels: n % 13 === 0 ? undefined : [`a=${n % 10}`, `b=${n % 97}`],
  whereabouts: n % 3 === 2 ? undefined : n % 2 ? [ASK, TASK] : [PAY, HOST],
});

function meets(record, { states = [], labels = [], whereabouts = [], sinceMs = 0, untilMs = NEWEST, ...equal }) {
  return (
    Object.entries(equal).every(([field, value]) => record[field] === value) &&
    (states.length === 0 || states.includes(record.state)) &&
    labels.every((label) => record.labels?.includes(label)) &&
    whereabouts.every((tag) => record.whereabouts?.includes(tag)) &&
    record.createdMs >= sinceMs &&
    record.createdMs < untilMs
  );
}

const PARTS = {
  kind: fc.constantFrom("workflow", "execution", "payout"),
  name: fc.constantFrom("rare", "name-0", "name-1"),
  definitionDigest: fc.constantFrom("digest-0", "digest-1"),
  states: fc.subarray(STATES),
  needsAttention: fc.boolean(),
  parentId: fc.constant("parent"),
  labels: fc.subarray(["a=1", "b=1", "b=11"], { maxLength: 2 }),
  whereabouts: fc.subarray([TASK, HOST, ASK, PAY], { maxLength: 2 }),
  sinceMs: fc.integer({ min: 0, max: 13_000 }),
  untilMs: fc.integer({ min: 0, max: 13_000 }),
};
const filters = fc
  .subarray(Object.keys(PARTS), { maxLength: 3 })
  .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, PARTS[name]]))));

export function describeLists(name, open) {
  describe(`${name}: lists`, () => {
    it("give and count exactly the runs that meet a filter, page by page, in either order", async () => {
      const store = await open();
      const commits = Array.from({ length: 1_200 }, (_, n) =>
        commitOf(`run-${n}`, 1, recordFor(n), { addedTags: indexedTags(recordFor(n)) }),
      );
      await Promise.all(commits.map((commit) => store.commit(commit)));
      const property = fc.asyncProperty(filters, fc.constantFrom(3, 130), async (filter, size) => {
        const expected = ids(commits.map(({ record }) => record).filter((record) => meets(record, filter)));
        const newest = await store.listRuns(filter, NEWEST, size);
        const older = await store.listRuns(filter, newest.at(-1)?.position ?? 0, size);
        expect(ids([...newest, ...older])).toEqual(expected.toReversed().slice(0, 2 * size));
        const oldest = await store.listRuns(filter, NEWEST, size, "oldestFirst");
        const afterPosition = oldest.at(-1)?.position;
        const newer = await store.listRuns({ ...filter, afterPosition }, NEWEST, size, "oldestFirst");
        expect(ids([...oldest, ...newer])).toEqual(expected.slice(0, 2 * size));
        expect(await store.countMatchingRuns(filter)).toBe(expected.length);
      });
      const examples = [
        [{ untilMs: 60 }, 130],
        [{ sinceMs: 5_090, untilMs: 5_100 }, 3],
      ];
      await fc.assert(property, { seed: 18, numRuns: 60, examples });
    });

    it("find the runs that cannot do without an effect of a queue", async () => {
      const store = await open();
      const effect = (id, queue, dueMs) => ({ id, queue, dueMs });
      const opened = {
        twice: [effect("1", "executor:a", 0), effect("2", "executor:a", 0)],
        later: [effect("1", "executor:a", 9_000)],
        resting: [effect("1", "executor:a")],
        optional: [effect("optional-1", "executor:a", 0)],
        other: [effect("1", "executor:b", 0)],
      };
      for (const [id, openedEffects] of Object.entries(opened))
        await store.commit(commitOf(id, 1, {}, { openedEffects }));
      const found = async (...queues) => ids(await store.listRuns({ queues }, NEWEST, 9));
      expect([await found("executor:a"), await found("executor:b", "c"), await found()]).toEqual([
        ["later", "twice"],
        ["other"],
        [],
      ]);
      expect(await store.countRunsIn("executor:a", 9)).toEqual({ runs: 2, effects: 3 });
      expect((await store.countRunsIn("executor:a", 2)).effects).toBe(2);
    });

    it("follow a run from tag to tag", async () => {
      const store = await open();
      const found = (tag) => store.countMatchingRuns({ whereabouts: [tag] });
      await store.commit(commitOf("a", 1, { whereabouts: [ASK] }, { addedTags: [ASK] }));
      const moved = { addedTags: [PAY], removedTags: [ASK], keepsStanding: true };
      await store.commit(commitOf("a", 2, { whereabouts: [PAY] }, moved));
      expect([await found(ASK), await found(PAY)]).toEqual([0, 1]);
      // An entry that had stayed behind would make this one a duplicate.
      await store.commit(commitOf("a", 3, { whereabouts: [ASK] }, { addedTags: [ASK], removedTags: [PAY] }));
      expect([await found(ASK), await found(PAY)]).toEqual([1, 0]);
    });
  });
}
