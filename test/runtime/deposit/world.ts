import { expect } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { json, plain } from "../../support/json.js";
import { ADA, plainAddress, rawTransaction } from "../../support/raw-transaction.js";
import { graph, node } from "../../workflow/definition/build.js";
import { DEPTH } from "../payout/world.js";
import { openQueueWorld } from "../queue/world.js";

export const SHOP = plainAddress("shop");

const inputs = {
  address: "context.address",
  lovelace: "context.lovelace",
  tokens: "context.tokens",
  memo: "context.memo",
};

/** Waits for a deposit at the node `n`. With `after`, it first waits for so long. `sideflow` are the node's settings. */
export function depositWorkflow({ after, sideflow, ...config } = {}) {
  const n = node("n", "action", { actionType: "sideflow.deposit", inputs, sideflow, ...config });
  const arrows = after ? "start>pause pause>n n>end" : "start>n n>end";
  return writeJson(graph(arrows, { n, pause: node("pause", "wait", { duration: after }) }));
}

/** A queue world with customers. Each of `tick`'s blocks is settled once `DEPTH` more follow it. */
export async function openDepositWorld(options) {
  const world = await openQueueWorld(options);
  const { devnet } = world;
  const detail = (id) =>
    world.engine.runtime.runs.read(undefined, id, (run) => world.engine.workflows.detailOf(run, 10));
  return Object.assign(world, {
    async watch(id, ada, { document = depositWorkflow(), handler = "fail", ...terms } = {}) {
      const context = json({ address: SHOP, lovelace: ada * 1_000_000, tokens: null, memo: null, ...terms });
      await world.engine.workflows.starts.start({ id, source: { document }, context, handler, caller: {} });
      await world.settle();
    },
    /** Puts a stranger's transaction in the mempool, with one output for each amount. */
    async customerPays(ada, { to = SHOP, ...fields } = {}) {
      const inputs = [devnet.fund(accountAddress(fields.from ?? "alice"), 10_000n * ADA)];
      const tx = rawTransaction({ inputs, pay: [ada].flat().map((each) => [to, BigInt(each) * ADA]), ...fields });
      expect(await devnet.submit(tx.cbor)).toMatchObject({ kind: "accepted" });
      return tx;
    },
    untilSettled: () => world.tick(DEPTH + 2),
    contextOf: async (id) => plain((await detail(id)).instance).context,
    errorOf: async (id) => (await detail(id)).error?.message,
    async depositOf(parentId) {
      const [{ id }] = await world.process.store.listRuns({ parentId }, Number.MAX_SAFE_INTEGER, 1);
      return world.process.store.run(id);
    },
    /** Each run's state, and the ada of each output that its deposit has been credited. */
    async standing(...ids) {
      const lines = [];
      for (const id of ids) {
        const { credits } = (await world.depositOf(id)).head;
        lines.push(
          [(await world.record(id)).state, ...credits.map(({ amounts }) => amounts[0].quantity / ADA)].join(" "),
        );
      }
      return lines;
    },
  });
}
