/** A whole sidecar on a Blockfrost server whose blocks come as mainnet's do, in simulated time. */
import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { connect, type Sideflow } from "@sideflow/sdk";
import { Random } from "../../sim/world/random.js";
import { Scheduler } from "../../sim/world/scheduler.js";
import { formatAddress } from "../../src/api/address.js";
import { BlockfrostChain } from "../../src/cardano/blockfrost/blockfrost-chain.js";
import { sidecarOptions } from "../../src/cli/serving.js";
import { loadSettings } from "../../src/cli/settings/load.js";
import { startSidecar } from "../../src/cli/sidecar.js";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import type { Inclusion } from "../../src/devnet/block-log.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { serveDevnet } from "../../src/devnet/server.js";
import { decodeTransaction } from "../../src/devnet/transaction.js";
import { settlementDepthOn } from "../../src/ledger/settlement-depth.js";

/** Mainnet makes a block in a slot of one second with this probability. */
const BLOCK_CHANCE = 0.05;
/** No block is empty, and one in twenty has more transactions than fit in a page. */
const STRANGERS_IN_A_BLOCK = { usual: 40, full: 200, fullChance: 0.05 };
/** An empty transaction, on which those of strangers are modelled. */
const BLANK_CBOR = "84a0a0f5f6";
/** The sidecar has done what it can once this many turns of the event loop pass with no request under way. */
const QUIET_TURNS = 12;

export interface Day {
  readonly client: Sideflow;
  readonly devnet: Devnet;
  /** How many requests the server has had. */
  requests(): number;
  pass(durationMs: number): Promise<void>;
}

/** Every day has the same blocks, so two differ only by what the sidecar was asked to do. */
export async function onSimulatedDay<Result>(script: (day: Day) => Promise<Result>): Promise<Result> {
  const clock = new Scheduler();
  const devnet = new Devnet({ clock });
  growLikeMainnet(devnet, clock);
  const server = await serveDevnet(devnet, { port: 0 });
  const send = fetch;
  let [requests, underWay] = [0, 0];
  globalThis.fetch = async (...args) => {
    requests++;
    underWay++;
    const response = await send(...args);
    return new Response(await response.text().finally(() => underWay--), response);
  };
  async function pass(durationMs: number): Promise<void> {
    let isOver = false;
    clock.after(durationMs, () => {
      isOver = true;
    });
    do {
      for (let quiet = 0; quiet < QUIET_TURNS; quiet = underWay > 0 ? 0 : quiet + 1) await setImmediate();
    } while (!isOver && (await clock.step()));
  }
  const env = { SIDEFLOW_GRPC: "0", SIDEFLOW_HTTP: "off", SIDEFLOW_LOG_LEVEL: "error" };
  const sidecar = await startSidecar({
    ...sidecarOptions(loadSettings({ options: {}, io: { env } } as never)),
    settlementDepth: settlementDepthOn("mainnet", undefined),
    chain: new BlockfrostChain({ url: server.url }, clock),
    localSigner: devnetSigner,
    clock,
  });
  const client = connect(formatAddress(sidecar.grpc));
  try {
    return await script({ client, devnet, requests: () => requests, pass });
  } finally {
    client.close();
    await sidecar.stop(0);
    globalThis.fetch = send;
    await server.close();
  }
}

function growLikeMainnet(devnet: Devnet, clock: Scheduler): void {
  const random = new Random(1);
  const [blank, address] = [decodeTransaction(BLANK_CBOR), accountAddress("stranger")];
  let made = 0;
  // These go past the ledger, which would take minutes to judge a day's worth.
  function stranger(): Inclusion {
    const hash = createHash("sha256").update(String(made++)).digest("hex");
    return { tx: { ...blank, hash, outputs: [{ txHash: hash, outputIndex: 0, address, amounts: [] }] }, undo() {} };
  }
  const append = devnet.blocks.append.bind(devnet.blocks);
  devnet.blocks.append = (slot, inclusions, timeMs) => {
    const { usual, full, fullChance } = STRANGERS_IN_A_BLOCK;
    const count = random.chance(fullChance) ? random.between(101, full) : random.between(1, usual);
    append(slot, [...inclusions, ...Array.from({ length: count }, stranger)], timeMs);
  };
  function planBlock(): void {
    let slots = 1;
    while (!random.chance(BLOCK_CHANCE)) slots++;
    clock.after(slots * 1_000, () => {
      devnet.makeBlocks();
      planBlock();
    });
  }
  planBlock();
}
