/** The UTxO RPC calls that the devnet answers. Each fails whenever an outage covers the `Chain` call that it serves. */
import { Code, ConnectError, type ServiceImpl } from "@connectrpc/connect";
import { addressFromBytes } from "../../cardano/address-bytes.js";
import { fromHex, toHex } from "../../cardano/raw-cbor.js";
import { timeOfSlot } from "../../cardano/slot-times.js";
import type { QueryService, SubmitService, SyncService } from "../../cardano/utxorpc/services.js";
import type { Devnet } from "../devnet.js";
import { NO_REPLY } from "../faults.js";
import { asNodeSays } from "../server.js";
import { blockReply, genesisReply, outputReply, parametersReply, pointReply, transactionBytes } from "./replies.js";

const MAX_PAGE_BLOCKS = 100;
const MAX_PAGE_OUTPUTS = 1_000;
const MEMPOOL_STAGE = 2;

export interface Handlers {
  readonly query: Partial<ServiceImpl<typeof QueryService>>;
  readonly submit: Partial<ServiceImpl<typeof SubmitService>>;
  readonly sync: Partial<ServiceImpl<typeof SyncService>>;
}

export function handlersOf(devnet: Devnet): Handlers {
  return { query: queryHandlers(devnet), submit: submitHandlers(devnet), sync: syncHandlers(devnet) };
}

function queryHandlers(devnet: Devnet): Handlers["query"] {
  const ledgerTip = () => pointReply(devnet.blocks.at(devnet.index.height));
  return {
    readGenesis() {
      devnet.faults.check("info");
      return genesisReply(devnet.timing);
    },
    readParams: async () => parametersReply(await devnet.parameters()),
    readEraSummary() {
      devnet.faults.check("info");
      const summaries = [{ name: "conway", start: { time: BigInt(devnet.timing.zeroTimeMs) } }];
      return { summary: { case: "cardano", value: { summaries } } };
    },
    readUtxos({ keys }) {
      devnet.faults.check("utxosByRef");
      const outputs = keys.map(({ hash, index }) => devnet.index.output({ txHash: toHex(hash), outputIndex: index }));
      const items = outputs.flatMap((output) => (output && !output.spender ? [outputReply(output.utxo)] : []));
      return { items, ledgerTip: ledgerTip() };
    },
    searchUtxos({ predicate, maxItems, startToken }) {
      devnet.faults.check("utxosAt");
      const { address: pattern, asset } = predicate?.match?.utxoPattern.value ?? {};
      const isCombined = predicate && [...predicate.not, ...predicate.allOf, ...predicate.anyOf].length > 0;
      if (!pattern?.exactAddress.length || asset || isCombined)
        throw invalid("The devnet searches by exact_address only");
      if (!/^\d*$/.test(startToken)) throw invalid("The start_token is not one that the devnet gave");
      const address = addressFromBytes(pattern.exactAddress);
      devnet.seed.openAccount(address);
      const outputs = devnet.index.unspentAt(address).filter(({ sequence }) => sequence >= Number(startToken));
      const page = outputs.slice(0, pageSize(maxItems, MAX_PAGE_OUTPUTS));
      const nextToken = outputs[page.length]?.sequence.toString();
      return { items: page.map(({ utxo }) => outputReply(utxo)), nextToken, ledgerTip: ledgerTip() };
    },
    readTx({ hash }) {
      devnet.faults.check("observe");
      const found = devnet.index.transaction(toHex(hash));
      if (!found) throw new ConnectError(`No block has the transaction ${toHex(hash)}`, Code.NotFound);
      const blockRef = pointReply(devnet.blocks.at(found.height));
      return { tx: { nativeBytes: transactionBytes(found), blockRef }, ledgerTip: ledgerTip() };
    },
  };
}

function submitHandlers(devnet: Devnet): Handlers["submit"] {
  return {
    async submitTx({ tx }) {
      const outcome = await devnet.submit(toHex(tx?.type.value ?? new Uint8Array()));
      if (outcome.kind === "accepted") return { ref: fromHex(outcome.txHash) };
      if (outcome.kind === "busy") throw new ConnectError(outcome.reason, Code.ResourceExhausted);
      if (outcome.kind === "rejected") throw invalid(asNodeSays(outcome.reason));
      throw new ConnectError(outcome.reason, outcome.reason === NO_REPLY ? Code.Unavailable : Code.InvalidArgument);
    },
    readMempool() {
      devnet.faults.check("observe");
      const waiting = devnet.truth.waiting().filter(({ hash }) => devnet.locate(hash).kind === "inMempool");
      const items = waiting.map(({ hash, cbor }) => ({
        ref: fromHex(hash),
        nativeBytes: fromHex(cbor),
        stage: MEMPOOL_STAGE,
      }));
      return { items };
    },
  };
}

function syncHandlers(devnet: Devnet): Handlers["sync"] {
  const { blocks, faults } = devnet;
  const tip = () => pointReply(blocks.at(blocks.height));

  /** A block is named by its hash, or else by its height. */
  function heightOf({ hash, height }: { hash: Uint8Array; height: bigint }): number {
    const block = hash.length > 0 ? blocks.withHash(toHex(hash)) : blocks.from(Number(height), 1)[0];
    if (!block) throw new ConnectError("No such block is on the chain", Code.NotFound);
    return block.height;
  }

  return {
    async readTip() {
      const block = await devnet.tip();
      return { tip: { timestamp: BigInt(timeOfSlot(devnet.timing, block.slot)), ...pointReply(block) } };
    },
    fetchBlock({ ref }) {
      faults.check("readBlocks");
      if (ref.length > MAX_PAGE_BLOCKS) throw invalid(`Ask for at most ${MAX_PAGE_BLOCKS} blocks at once`);
      return { block: ref.map((each) => blockReply(devnet, heightOf(each))) };
    },
    dumpHistory({ startToken, maxItems }) {
      faults.check("readBlocks");
      const [first, size] = [startToken ? heightOf(startToken) : 0, pageSize(maxItems, MAX_PAGE_BLOCKS)];
      const [next] = blocks.from(first + size, 1);
      const block = blocks.from(first, size).map(({ height }) => blockReply(devnet, height));
      return { block, nextToken: next && pointReply(next) };
    },
    async *followTip({ intersect }, { signal }) {
      const common = intersect.flatMap(({ hash }) => blocks.withHash(toHex(hash))?.height ?? []);
      if (intersect.length > 0 && common.length === 0)
        throw new ConnectError("No such block is on the chain", Code.NotFound);
      // The client has the blocks up to `sent`. Those above `kept` have been rolled back.
      let sent = common.length > 0 ? Math.max(...common) : blocks.height;
      let kept = sent;
      let wake = (): void => {};
      signal.addEventListener("abort", () => wake());
      const stopWatching = blocks.watch(() => {
        kept = Math.min(kept, blocks.height);
        wake();
      });
      try {
        while (!signal.aborted) {
          faults.check("readBlocks");
          if (kept < sent) {
            sent = kept;
            yield { action: { case: "reset", value: pointReply(blocks.at(kept)) }, tip: tip() };
          } else if (sent < blocks.height) {
            kept = ++sent;
            yield { action: { case: "apply", value: blockReply(devnet, sent) }, tip: tip() };
          } else await new Promise<void>((resolve) => (wake = resolve));
        }
      } finally {
        stopWatching();
      }
    },
  };
}

function pageSize(asked: number, most: number): number {
  return asked > 0 ? Math.min(asked, most) : most;
}

function invalid(message: string): ConnectError {
  return new ConnectError(message, Code.InvalidArgument);
}
