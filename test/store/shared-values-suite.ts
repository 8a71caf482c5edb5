/** What both databases must do with a workflow's large values. */
import { describe, expect, it } from "vitest";
import { parseJson } from "../../src/core/json/parse.js";
import { writeJson } from "../../src/core/json/write.js";
import { commitOf } from "./records.js";

const LONG = "x".repeat(5_000);
const TEXT = `{"a":1,"order":{"price":2.0,"note":"é\\u0000${LONG}"},"list":["${LONG}"],"__proto__":"\\ud800${LONG}","z":null}`;

/** As a workflow has it, which measures all that enters its context. */
export function largeContext(text = TEXT) {
  const context = parseJson(text);
  writeJson(context);
  return context;
}

const stepOf = (id, revision, context) =>
  commitOf(
    id,
    revision,
    {},
    { head: { context }, history: [{ index: revision - 1, key: `k${revision}`, entry: { input: context } }] },
  );

export function describeSharedValues(name, create) {
  describe(`${name}: large values`, () => {
    it("gives them back exactly, in their places, in heads and entries, after it is opened again", async () => {
      const reopen = create();
      const first = await reopen();
      const { footprint } = await first.commit(stepOf("a", 1, largeContext()));
      await first.commit(stepOf("a", 2, largeContext()), footprint);
      await first.commit(stepOf("a", 3, largeContext()));
      await first.close();
      const store = await reopen();
      const entries = [...(await store.history("a", 0, 9)), (await store.historyByKeys("a", ["k2"]))[0].entry];
      const contexts = [(await store.run("a")).head.context, ...entries.map(({ input }) => input)];
      expect(contexts.map(writeJson)).toEqual(Array(5).fill(TEXT));
    });

    it("keeps an entry's value when the head has moved on to another", async () => {
      const store = await create()();
      const other = TEXT.replace("2.0", "2");
      const { footprint } = await store.commit(stepOf("a", 1, largeContext()));
      await store.commit(stepOf("a", 2, largeContext(other)), footprint);
      expect((await store.history("a", 0, 9)).map(({ input }) => writeJson(input))).toEqual([TEXT, other]);
    });

    it("counts them in the size of a head, also after a commit that keeps the head", async () => {
      const store = await create()();
      const { headBytes } = await store.commit(stepOf("a", 1, largeContext()));
      await store.commit(commitOf("a", 2, {}, { keepsHead: true }));
      expect([headBytes > TEXT.length, await store.headSizes(["a"])]).toEqual([true, new Map([["a", headBytes]])]);
    });

    it("leaves one run its value when another that had the same is deleted", async () => {
      const store = await create()();
      await store.commit(commitOf("a", 1, { state: "COMPLETED" }, { head: { context: largeContext() } }));
      await store.commit(stepOf("b", 1, largeContext()));
      expect(await store.deleteRun("a", { beforeMs: 100, rollbackDepth: 10 })).toBe(true);
      expect(writeJson((await store.run("b")).head.context)).toBe(TEXT);
    });
  });
}
