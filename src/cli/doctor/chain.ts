/** Checks of the chain backend. */
import type { BlockfrostChain } from "../../cardano/blockfrost/blockfrost-chain.js";
import { expectedRequestsPerDay, FREE_REQUESTS_PER_DAY } from "../../cardano/blockfrost/budget.js";
import { faultOf } from "../../cardano/blockfrost/probe.js";
import { openBlockfrost } from "../blockfrost.js";
import type { Settings } from "../settings/load.js";
import { isUtxoRpcUrl, openUtxoRpc } from "../utxorpc.js";
import { type Finding, fault, ok, warning } from "./finding.js";

/** The public networks make a block about every 20 s, so they are all but never silent for this long. */
const OLDEST_TIP_S = 600;
/** Allows for a time that is cut to whole seconds, and for a slow reply. */
const CLOCK_TOLERANCE_S = 10;
const HISTORY_ROUTES = ["/addresses/{address}/transactions", "/txs/{hash}/cbor"];

export const WITHOUT_HISTORY = "a restored store cannot learn what it has paid, and may pay it again";

/** What the checks tell each other. */
export interface Known {
  network?: string;
}

export interface Tip {
  readonly network: string;
  readonly height: number;
  /** Absent if the backend gives no slot times. */
  readonly timeMs?: number;
}

export async function* checkBackend(
  url: string,
  settings: Settings,
  paymentsPerDay: number,
  known: Known,
): AsyncGenerator<Finding> {
  const chain = await (isUtxoRpcUrl(url) ? openUtxoRpc : openBlockfrost)(url, settings);
  try {
    if ("probe" in chain) yield* checkRoutes(chain);
    const { network, slotZeroMs, slotLengthMs } = await chain.info();
    known.network = network;
    const { height, slot } = await chain.tip();
    const timeMs = slotZeroMs === undefined ? undefined : slotZeroMs + slot * slotLengthMs;
    yield* checkTip({ network, height, timeMs }, settings);
    await Promise.all([chain.parameters(), chain.readBlocks(height, 1, [])]);
    yield ok("backend", "It gives its newest block and the ledger's parameters");
    if (!("probe" in chain)) {
      for (const repair of chain.repairs) yield warning("backend", `In ReadParams, ${repair}`);
      return;
    }
    const serverMs = await chain.serverTimeMs();
    if (serverMs !== undefined) yield checkClock("the backend's", serverMs - Date.now());
    yield checkRequests(url, paymentsPerDay);
  } finally {
    chain.close();
  }
}

async function* checkRoutes(chain: BlockfrostChain): AsyncGenerator<Finding> {
  const routes = await chain.probe();
  const problem = faultOf(routes);
  const untested = routes.filter(({ state }) => state === "untested").map(({ route }) => route);
  const unsure = untested.length > 0 ? `. There was nothing to ask about at ${untested.join(", ")}` : "";
  yield problem ? fault("routes", problem) : ok("routes", `No required route is missing${unsure}`);
  for (const { route, without } of routes.filter(({ state, without }) => state === "missing" && without)) {
    yield HISTORY_ROUTES.includes(route)
      ? warning("routes", `${route} is missing, so ${WITHOUT_HISTORY}. Use a server that has it`)
      : ok("routes", `${route} is missing, so ${without}`);
  }
}

export function* checkTip({ network, height, timeMs }: Tip, { policy }: Settings): Generator<Finding> {
  const allowed = policy.allowedNetworks;
  // The devnet stands in for every test network.
  const isAllowed =
    allowed.length === 0 || allowed.some((name) => (network === "devnet" ? name !== "mainnet" : name === network));
  yield isAllowed
    ? ok("network", network)
    : fault(
        "network",
        `It is ${network}, but policy.allowedNetworks has only ${allowed.join(", ")}. Mend that or chain`,
      );
  if (timeMs === undefined) {
    const message = `Block ${height} is of unknown age, since the backend gives no slot times`;
    yield network === "devnet"
      ? ok("tip", message)
      : warning("tip", `${message}. A host's provider gives them as slot_zero_ms`);
    return;
  }
  const ageS = Math.round((Date.now() - timeMs) / 1_000);
  if (ageS > OLDEST_TIP_S) {
    yield fault(
      "tip",
      `Block ${height} is ${ageS} s old. Let the backend catch up, or set this machine's clock if it is ahead`,
    );
  } else yield ok("tip", `Block ${height} is ${Math.max(0, ageS)} s old`);
  if (ageS < -CLOCK_TOLERANCE_S) yield checkClock("the newest block's", -ageS * 1_000);
}

export function checkClock(whose: string, otherLessOursMs: number): Finding {
  const gapS = Math.round(Math.abs(otherLessOursMs) / 1_000);
  if (gapS <= CLOCK_TOLERANCE_S) return ok("clock", `It agrees with ${whose} time`);
  const side = otherLessOursMs > 0 ? "behind" : "ahead of";
  return fault("clock", `This machine is ${gapS} s ${side} ${whose} time. Keep both clocks set, with NTP`);
}

export function checkRequests(url: string, paymentsPerDay: number): Finding {
  const requests = expectedRequestsPerDay(paymentsPerDay);
  const message = `Each sidecar makes at most ${requests} a day with ${paymentsPerDay} payments, and ${expectedRequestsPerDay(0)} with none`;
  return requests > FREE_REQUESTS_PER_DAY && new URL(url).hostname.endsWith(".blockfrost.io")
    ? warning("requests", `${message}. Blockfrost's free plan allows ${FREE_REQUESTS_PER_DAY}, so use a paid one`)
    : ok("requests", message);
}
