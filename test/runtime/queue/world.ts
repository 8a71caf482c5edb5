import { expect } from "vitest";
import { describeAccount, devnetSigner } from "../../../src/devnet/accounts.js";
import { openWorld, TREASURY } from "../payout/world.js";

export const ALIAS = "vault://alias";

/** A payout world, with the calls of the queue. Its transactions hold about three payments, unless told otherwise. */
export async function openQueueWorld(options) {
  const world = await openWorld(options);
  const send = async (item, { fromRef = TREASURY, ...caller } = {}) =>
    (await world.engine.payments.send({ fromRef, item }, caller)).runId;
  const view = (id) => world.engine.payments.view(id, TREASURY);
  const outputsTo = (address) =>
    world.devnet.truth
      .transactions()
      .flatMap(({ hash, height, outputs }) =>
        outputs.flatMap((output, outputIndex) =>
          output.address === address ? { txHash: hash, outputIndex, blockHeight: height } : [],
        ),
      );
  return Object.assign(world, {
    send,
    view,
    /** Offers the treasury's key under a second reference. */
    attachAlias: () =>
      world.hosts.attach("resource", ALIAS, {
        describe: async () => ({ kind: "described", resource: describeAccount(TREASURY) }),
        sign: (request) => devnetSigner.sign({ ...request, ref: TREASURY }),
      }),
    sendAll: (items, options) => Promise.all(items.map((item) => send(item, options))),
    /** Each one's item state or, if it has stopped unpaid, its code. The ledger must have paid just the paid ones, once. */
    async outcomes(ids) {
      const outcomes = [];
      for (const id of ids) await world.finish(id);
      for (const id of ids) {
        const { receipt, problem } = await view(id);
        expect(outputsTo(receipt.address)).toEqual(receipt.proof ? [receipt.proof] : []);
        outcomes.push(problem?.code ?? receipt.state);
      }
      return outcomes;
    },
    sizes: () => world.devnet.truth.transactions().map(({ outputs }) => outputs.length - 1),
  });
}
