/** Finds out which routes a server has. Several programs imitate Blockfrost, and each leaves some out. */
import type { Hex } from "../../core/chain/values.js";
import { type BlockReader, STEADY_DEPTH } from "./blocks.js";
import { type Client, isNoRoute, type Reply } from "./client.js";
import { BLOCK, type Header, TRANSACTION, TRANSACTION_UTXOS } from "./replies.js";

/** Every route that we call, with what happens on a server that lacks it. Those with `undefined` are required. */
const WITHOUT = {
  "/blocks/latest": undefined,
  "/blocks/{id}": undefined,
  "/epochs/latest/parameters": undefined,
  "/txs/{hash}": undefined,
  "/txs/{hash}/utxos": undefined,
  "/addresses/{address}/utxos": undefined,
  "/tx/submit": undefined,
  "/genesis": "the network is told by the times of its blocks",
  "/blocks/{id}/next": "blocks are read one at a time",
  "/blocks/{id}/txs": "our transactions are looked up by hash",
  "/blocks/{id}/txs/cbor": "each address that waits for a deposit is asked about by itself",
  "/mempool/{hash}": "a transaction that is in no block is sent again",
  "/scripts/{hash}": "a reference script is read from the transaction that made its output",
  "/addresses/{address}/transactions": "a wallet's history is unavailable",
  "/txs/{hash}/cbor": "a wallet's history is unavailable",
} as const;

type Route = keyof typeof WITHOUT;

export interface RouteReport {
  readonly route: string;
  /** It is `untested` if the server answered 404, and nothing that surely exists was at hand to ask it about. */
  readonly state: "served" | "missing" | "untested";
  /** What happens if it is missing. Absent for a route that is required. */
  readonly without?: string;
}

/** How many blocks are searched for a transaction to ask about. */
const SEARCHED_BLOCKS = 20;
/** A route that exists refuses this id as malformed, or does not find it. */
const NO_SUCH_ID = "0";

/** Takes under 30 requests. `postNothing` posts no bytes to where transactions go. Throws `ChainError` if it gets no answer. */
export async function probe(
  client: Client,
  blocks: BlockReader,
  postNothing: () => Promise<Reply>,
): Promise<RouteReport[]> {
  const states = new Map<Route, RouteReport["state"]>();
  const report = (): RouteReport[] => [...states].map(([route, state]) => ({ route, state, without: WITHOUT[route] }));
  const note = (route: Route, reply: Reply, exists: boolean): boolean => {
    const notFound = exists ? "missing" : "untested";
    // No redirect is followed, so a route behind one is out of reach.
    const isMissing = isNoRoute(reply) || (reply.status >= 300 && reply.status < 400);
    states.set(route, isMissing ? "missing" : reply.status === 404 ? notFound : "served");
    return states.get(route) === "served";
  };
  const ask = async (route: Route, id?: string, exists = id !== undefined): Promise<boolean> =>
    note(route, await client.read(route.replace(/\{\w+\}/, id ?? NO_SUCH_ID)), exists);

  if (!(await ask("/blocks/latest", ""))) return report();
  const tip = await client.get("/blocks/latest", BLOCK);
  const steadyHeight = Math.max(Math.min(1, tip.height), tip.height - STEADY_DEPTH);
  // A server that began to follow the chain only lately has no older block.
  if (!(await ask("/blocks/{id}", String(steadyHeight))) && !(await ask("/blocks/{id}", tip.hash))) return report();
  await ask("/epochs/latest/parameters", "");
  await ask("/genesis", "");
  for (const route of ["next", "txs", "txs/cbor"] as const)
    states.set(`/blocks/{id}/${route}`, (await blocks.serves(route)) ? "served" : "missing");
  const txHash = await indexedTransaction(client, blocks, steadyHeight);
  if (await blocks.serves("txs")) await ask("/txs/{hash}", txHash);
  else states.set("/txs/{hash}", (await blocks.findsTransactions()) ? "served" : "missing");
  await ask("/txs/{hash}/cbor", txHash);
  const hasUtxos = await ask("/txs/{hash}/utxos", txHash);
  const utxos = txHash && hasUtxos ? await client.find(`/txs/${txHash}/utxos`, TRANSACTION_UTXOS) : undefined;
  const address = utxos?.outputs.find(({ collateral }) => !collateral)?.address;
  await ask("/addresses/{address}/transactions", address);
  await ask("/addresses/{address}/utxos", address, false);
  await ask("/mempool/{hash}");
  await ask("/scripts/{hash}");
  note("/tx/submit", await postNothing(), true);
  return report();
}

/** Says why a server with these routes cannot be used, if it cannot. */
export function faultOf(routes: readonly RouteReport[]): string | undefined {
  const missing = routes.filter(({ state, without }) => state === "missing" && !without).map(({ route }) => route);
  if (missing.length === 0) return undefined;
  const advice = missing.every((route) => route === "/tx/submit")
    ? "Set chainSubmitUrl to the whole URL of a cardano-submit-api, which ends in /api/submit/tx"
    : "Check the URL, which often ends in /api/v0, and that the server has caught up with the chain";
  return `The chain backend does not serve ${missing.join(" or ")}. ${advice}`;
}

async function indexedTransaction(client: Client, blocks: BlockReader, height: number): Promise<Hex | undefined> {
  if (!(await blocks.serves("txs"))) return undefined;
  const count = Math.min(SEARCHED_BLOCKS, height);
  const headers: readonly Header[] = (await blocks.headers(height - count + 1, count)) ?? [];
  const header = headers.findLast(({ tx_count: txCount }) => txCount > 0);
  const txHash = header && (await blocks.txHashes(header))?.[0];
  return txHash && (await client.findIfServed(`/txs/${txHash}`, TRANSACTION)) ? txHash : undefined;
}
