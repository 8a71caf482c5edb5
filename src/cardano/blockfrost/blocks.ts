import { z } from "zod";
import type { Block, Hex } from "../../core/chain/values.js";
import { readAcrossForks } from "./across-forks.js";
import type { Client } from "./client.js";
import { BLOCK, HASH, PAGE_SIZE } from "./replies.js";

type Header = z.output<typeof BLOCK>;

const HEADERS = z.array(BLOCK);
const TX_HASHES = z.array(HASH);

/** After the first request, everything is asked for by hash, so that a block of another fork cannot slip in. */
export function readBlocks(client: Client, fromHeight: number, limit: number): Promise<Block[]> {
  return readAcrossForks(`the blocks from height ${fromHeight}`, async () => {
    const headers = await readHeaders(client, fromHeight, limit);
    if (!headers || !isOneChain(headers)) return undefined;
    const blocks: Block[] = [];
    for (const header of headers) {
      const txHashes = await readTxHashes(client, header);
      if (txHashes.length !== header.tx_count) return undefined;
      const { hash, height, slot, previous_block: previousHash } = header;
      blocks.push({ hash, height, slot, ...(previousHash && { previousHash }), txHashes });
    }
    return blocks;
  });
}

async function readHeaders(client: Client, fromHeight: number, limit: number): Promise<Header[] | undefined> {
  if (limit < 1) return [];
  const headers = fromHeight > 1 ? [] : await readFirstHeader(client, fromHeight);
  if (fromHeight <= 1 && headers.length === 0) return [];
  while (headers.length < limit) {
    const last = headers.at(-1);
    const count = Math.min(PAGE_SIZE, limit - headers.length);
    const page = await client.find(`/blocks/${last?.hash ?? fromHeight - 1}/next?count=${count}`, HEADERS);
    if (!page) return last ? undefined : [];
    headers.push(...page);
    if (page.length < count) break;
  }
  return headers;
}

/** A chain starts at height 0 or at height 1, and its first block has none before it to ask from. */
async function readFirstHeader(client: Client, fromHeight: number): Promise<Header[]> {
  const atZero = fromHeight < 1 ? await client.find("/blocks/0", BLOCK) : undefined;
  const first = atZero ?? (await client.find("/blocks/1", BLOCK));
  return first ? [first] : [];
}

function isOneChain(headers: readonly Header[]): boolean {
  return headers.slice(1).every((header, before) => header.previous_block === headers[before]?.hash);
}

async function readTxHashes(client: Client, { hash, tx_count: txCount }: Header): Promise<Hex[]> {
  const txHashes: Hex[] = [];
  for (let page = 1; page <= Math.ceil(txCount / PAGE_SIZE); page++) {
    txHashes.push(...((await client.find(`/blocks/${hash}/txs?count=${PAGE_SIZE}&page=${page}`, TX_HASHES)) ?? []));
  }
  return txHashes;
}
