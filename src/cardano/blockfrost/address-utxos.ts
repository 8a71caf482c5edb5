/**
 * Blockfrost lists outputs oldest first, in numbered pages with no cursor. A block that spends some moves the rest towards
 * page 1, so a reader going forwards would skip as many. Going backwards meets them twice instead, which is harmless.
 * Only a rollback moves outputs the other way, and then the read starts again.
 */
import { type Address, formatOutputRef, type Utxo } from "../../core/chain/values.js";
import { readAcrossForks } from "./across-forks.js";
import type { Client } from "./client.js";
import { ADDRESS_UTXOS, BLOCK, PAGE_SIZE } from "./replies.js";

type ReadPage = (page: number, count?: number, order?: "asc" | "desc") => Promise<Utxo[]>;

export async function readAddressUtxos(client: Client, address: Address): Promise<Utxo[]> {
  const path = `/addresses/${encodeURIComponent(address)}/utxos`;
  // An address that was never used answers 404.
  const readPage: ReadPage = async (page, count = PAGE_SIZE, order = "asc") =>
    (await client.find(`${path}?count=${count}&page=${page}&order=${order}`, ADDRESS_UTXOS)) ?? [];
  const firstPage = await readPage(1);
  if (firstPage.length < PAGE_SIZE) return firstPage;
  return readAcrossForks(`the outputs of ${address}`, async () => {
    const tip = await client.get("/blocks/latest", BLOCK);
    const utxos = await readAllPages(readPage);
    return (await client.find(`/blocks/${tip.hash}`, BLOCK)) && utxos;
  });
}

async function readAllPages(readPage: ReadPage): Promise<Utxo[]> {
  const pages: Utxo[][] = [];
  for (let page = await findLastPage(readPage); page > 0; page--) pages.push(await readPage(page));
  const found = new Map(pages.toReversed().flat().map(keyed));
  for (const [key, utxo] of (await readArrivals(readPage, found)).map(keyed)) found.set(key, utxo);
  return [...found.values()];
}

/** A page that was not full, found by doubling and then halving. Each probe asks for a page's last item alone. */
async function findLastPage(readPage: ReadPage): Promise<number> {
  const isFull = async (page: number): Promise<boolean> => (await readPage(page * PAGE_SIZE, 1)).length > 0;
  let [full, last] = [1, 2];
  while (await isFull(last)) [full, last] = [last, last * 2];
  while (last - full > 1) {
    const middle = (full + last) / 2;
    if (await isFull(middle)) full = middle;
    else last = middle;
  }
  return last;
}

/** The outputs that are newer than any in `known`, such as the change of a spend that arrived meanwhile. */
async function readArrivals(readPage: ReadPage, known: ReadonlyMap<string, Utxo>): Promise<Utxo[]> {
  const arrivals: Utxo[] = [];
  for (let page = 1; ; page++) {
    const unseen = (await readPage(page, PAGE_SIZE, "desc")).filter((utxo) => !known.has(formatOutputRef(utxo)));
    arrivals.push(...unseen);
    if (unseen.length < PAGE_SIZE) return arrivals.toReversed();
  }
}

function keyed(utxo: Utxo): [string, Utxo] {
  return [formatOutputRef(utxo), utxo];
}
