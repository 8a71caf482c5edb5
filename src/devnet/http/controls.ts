/** The routes under `POST /devnet/`. Each takes a JSON object, which may be left out if every field is optional. */
import { z } from "zod";
import { HASH } from "../../cardano/blockfrost/replies.js";
import { accountAddress } from "../accounts.js";
import type { Devnet } from "../devnet.js";
import { MAX_OUTPUTS } from "../seeds.js";

type Control = (devnet: Devnet, body: unknown) => object;

/** Making more would keep the server from answering for seconds. */
const MAX_BLOCKS = 100_000;

const COUNT = z.int().min(0);
const QUANTITY = z
  .union([z.int(), z.string().regex(/^\d{1,20}$/)], "expected a whole number, written as a string if it is above 2^53")
  .transform(BigInt);

export const CONTROLS: ReadonlyMap<string, Control> = new Map(
  Object.entries({
    fund: control(
      {
        address: z.string(),
        lovelace: QUANTITY,
        tokens: z.record(z.string(), QUANTITY).optional(),
        outputs: COUNT.min(1).max(MAX_OUTPUTS).default(1),
      },
      (devnet, { address, outputs, ...value }) => {
        const output = { address: address.includes("://") ? accountAddress(address) : address, ...value };
        return { txHash: devnet.seed.outputs(Array(outputs).fill(output))[0]?.txHash };
      },
    ),
    blocks: control({ count: COUNT.max(MAX_BLOCKS).default(1) }, (devnet, { count }) => devnet.makeBlocks(count)),
    time: control({ slots: COUNT.max(2 ** 32) }, (devnet, { slots }) => {
      devnet.advanceSlots(slots);
      return { slot: devnet.slot };
    }),
    rollback: control(
      { blocks: COUNT, transactions: z.enum(["mempool", "drop"]).optional() },
      (devnet, { blocks, transactions }) => ({ txHashes: devnet.rollback(blocks, transactions) }),
    ),
    drop: control({ txHashes: z.array(HASH) }, (devnet, { txHashes }) => devnet.drop(txHashes)),
    "bring-back": control({ txHash: HASH }, (devnet, { txHash }) => devnet.bringBack(txHash)),
    lag: control({ blocks: COUNT }, (devnet, { blocks }) => devnet.lagIndex(blocks)),
    hold: control({ txHashes: z.array(HASH).optional() }, (devnet, { txHashes }) =>
      devnet.hold(txHashes && ((txHash) => txHashes.includes(txHash))),
    ),
    release: control({}, (devnet) => devnet.release()),
    pause: control({}, (devnet) => devnet.pauseBlocks()),
    resume: control({}, (devnet) => devnet.resumeBlocks()),
    "lose-reply": control({ taken: z.boolean().optional() }, (devnet, body) => devnet.faults.loseNextReply(body)),
    reject: control({ reason: z.string().min(1).optional() }, (devnet, { reason }) =>
      devnet.faults.rejectNextSubmit(reason),
    ),
    outage: control({ forMs: COUNT }, (devnet, body) => devnet.faults.startOutage(body)),
    state: control({}, (devnet) => ({
      height: devnet.blocks.height,
      slot: devnet.slot,
      mempool: devnet.truth.waiting().map(({ hash }) => hash),
      transactions: devnet.truth.transactions().map(({ hash, height }) => ({ hash, height })),
    })),
  }),
);

function control<Shape extends z.ZodRawShape>(
  shape: Shape,
  act: (devnet: Devnet, body: z.output<z.ZodObject<Shape>>) => unknown,
): Control {
  const schema = z.strictObject(shape);
  return (devnet, body) => act(devnet, schema.parse(body) as z.output<z.ZodObject<Shape>>) ?? {};
}
