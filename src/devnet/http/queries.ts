/** The Blockfrost routes that read. Each fails whenever an outage covers the `Chain` call that it serves. */
import { z } from "zod";
import { nativeScriptToJson } from "../../cardano/blockfrost/native-script-json.js";
import { PAGE_SIZE } from "../../cardano/blockfrost/replies.js";
import type { Block, Script } from "../../core/chain/values.js";
import type { Chain } from "../../core/ports/chain.js";
import type { Devnet } from "../devnet.js";
import {
  addressTransactionReply,
  addressUtxoReply,
  blockReply,
  mempoolReply,
  transactionReply,
  transactionUtxosReply,
} from "./chain-replies.js";
import { erasReply, genesisReply, parametersReply } from "./network-replies.js";

export const PAGING = z.object({
  count: z.coerce.number().int().min(1).max(PAGE_SIZE).default(PAGE_SIZE),
  page: z.coerce.number().int().min(1).default(1),
  order: z.enum(["asc", "desc"]).default("asc"),
  /** Block heights, both included. */
  from: z.coerce.number().int().min(0).default(0),
  to: z.coerce.number().int().min(0).default(Number.MAX_SAFE_INTEGER),
});

type Paging = z.output<typeof PAGING>;

interface Query {
  readonly call: keyof Chain;
  /** `id` is the path's second segment. `undefined` means 404. */
  answer(devnet: Devnet, id: string, paging: Paging): unknown;
}

export const QUERIES: ReadonlyMap<string, Query> = new Map(
  Object.entries<Query>({
    "/genesis": { call: "info", answer: (devnet) => genesisReply(devnet.timing) },
    "/network/eras": { call: "info", answer: (devnet) => erasReply(devnet.timing, devnet.slot) },
    "/epochs/latest/parameters": { call: "parameters", answer: (devnet) => parametersReply(devnet.slot) },
    "/blocks/latest": { call: "tip", answer: (devnet) => blockReply(devnet, devnet.blocks.at(devnet.blocks.height)) },
    "/blocks/{id}": ofBlock((devnet, block) => blockReply(devnet, block)),
    "/blocks/{id}/txs": ofBlock((_, block, paging) => pageOf(block.txHashes, paging)),
    "/blocks/{id}/txs/cbor": {
      ...ofBlock((devnet, { height }, paging) => {
        const indexed = height > devnet.index.height ? [] : devnet.blocks.inclusionsIn(height, height);
        return pageOf(indexed, paging).map(({ tx }) => ({ tx_hash: tx.hash, cbor: tx.cbor }));
      }),
      call: "history",
    },
    "/blocks/{id}/next": ofBlock((devnet, block, { count, page }) =>
      devnet.blocks.from(block.height + 1 + (page - 1) * count, count).map((next) => blockReply(devnet, next)),
    ),
    "/addresses/{id}/utxos": {
      call: "utxosAt",
      answer(devnet, address, paging) {
        devnet.seed.openAccount(address);
        const outputs = devnet.index.unspentAt(address);
        return outputs.length > 0
          ? pageOf(outputs, paging).map((output) => addressUtxoReply(devnet, output))
          : undefined;
      },
    },
    "/addresses/{id}/transactions": {
      call: "history",
      answer(devnet, address, paging) {
        const touching = devnet.history.touching(address, paging.from).filter(({ height }) => height <= paging.to);
        return pageOf(touching, paging).map(({ txHash, height }) => addressTransactionReply(devnet, txHash, height));
      },
    },
    "/txs/{id}/cbor": {
      call: "history",
      answer(devnet, hash) {
        const cbor = devnet.index.transaction(hash)?.tx?.cbor;
        return cbor && { cbor };
      },
    },
    "/txs/{id}": {
      call: "observe",
      answer(devnet, hash) {
        const observation = devnet.locate(hash);
        return observation.kind === "inBlock" ? transactionReply(devnet, hash, observation.block) : undefined;
      },
    },
    "/txs/{id}/utxos": {
      call: "utxosByRef",
      answer(devnet, hash) {
        const indexed = devnet.index.transaction(hash);
        return indexed && transactionUtxosReply(devnet, hash, indexed);
      },
    },
    "/mempool/{id}": {
      call: "observe",
      answer(devnet, hash) {
        const tx = devnet.truth.waiting().find((waiting) => waiting.hash === hash);
        return tx && devnet.locate(hash).kind === "inMempool" ? mempoolReply(tx) : undefined;
      },
    },
    "/scripts/{id}": ofScript(({ language, cbor }, hash) => ({
      script_hash: hash,
      type: language === "native" ? "timelock" : language,
      serialised_size: language === "native" ? null : cbor.length / 2,
    })),
    "/scripts/{id}/json": ofScript(({ language, cbor }) => ({
      json: language === "native" ? nativeScriptToJson(cbor) : null,
    })),
    "/scripts/{id}/cbor": ofScript(({ language, cbor }) => ({ cbor: language === "native" ? null : cbor })),
  }),
);

function ofBlock(answer: (devnet: Devnet, block: Block, paging: Paging) => unknown): Query {
  return {
    call: "readBlocks",
    answer(devnet, id, paging) {
      const block = /^\d{1,15}$/.test(id) ? devnet.blocks.from(Number(id), 1)[0] : devnet.blocks.withHash(id);
      return block && answer(devnet, block, paging);
    },
  };
}

function ofScript(answer: (script: Script, hash: string) => unknown): Query {
  return {
    call: "script",
    answer(devnet, hash) {
      const script = devnet.index.script(hash);
      return script && answer(script, hash);
    },
  };
}

function pageOf<Item>(items: readonly Item[], { count, page, order }: Paging): Item[] {
  return (order === "asc" ? items : items.toReversed()).slice((page - 1) * count, page * count);
}
