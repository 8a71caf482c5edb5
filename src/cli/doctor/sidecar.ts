/** Checks that need a running sidecar, because hosts attach only to that. */
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Hello } from "../../../gen/ts/sideflow/v1/host_pb.js";
import type { GetWalletResponse } from "../../../gen/ts/sideflow/v1/txflow_pb.js";
import { errorDetail } from "../../../sdk/ts/src/client.js";
import { messageOf } from "../../core/errors.js";
import { readPages, type Sideflow } from "../client.js";
import type { Settings } from "../settings/load.js";
import { checkTip, type Known, WITHOUT_HISTORY } from "./chain.js";
import { type Finding, fault, ok, warning } from "./finding.js";
import { checkWalletRules } from "./wallet-rules.js";

const CALL = { timeoutMs: 40_000 };
/** A payment of the smallest output, its fee and its change take about this much. */
const LOW_LOVELACE = 3_000_000n;

export async function* checkSidecar(
  sideflow: Sideflow,
  settings: Settings,
  named: readonly string[],
  known: Known,
): AsyncGenerator<Finding> {
  const { takesWrites, paymentsHeld } = await sideflow.store.getStoreStatus({}, CALL);
  yield takesWrites
    ? ok("sidecar", `It answers at ${sideflow.address}, and its store takes writes`)
    : fault("sidecar", "Its store takes no writes. Its log says why");
  if (paymentsHeld) yield warning("sidecar", "It holds payments after a restore. See sideflow reconcile");
  const hellos = await readPages(Number.POSITIVE_INFINITY, async (page) => {
    const { hosts, nextPageToken } = await sideflow.hosts.listHosts(page, CALL);
    return [hosts.flatMap(({ hello }) => hello ?? []), nextPageToken];
  });
  if (settings.chain === "host" && !hellos.some(({ chainProvider }) => chainProvider)) {
    yield fault("backend", "No attached host provides the chain. Start the application");
    return;
  }
  if (hellos.some(({ chainProvider }) => chainProvider) && !hellos.some(({ chainHistory }) => chainHistory)) {
    yield warning(
      "backend",
      `The host's provider tells no wallet's history, so ${WITHOUT_HISTORY}. Add its three methods`,
    );
  }
  const network = yield* checkItsBackend(sideflow, settings, known, named.length > 0);
  if (network) yield* checkWallets(sideflow, network, requiredWallets(settings, named, network), hellos);
  if (network) yield* checkWalletRules(sideflow, settings, CALL);
}

/** Gives its network, unless it has no backend that answers. */
async function* checkItsBackend(
  sideflow: Sideflow,
  settings: Settings,
  known: Known,
  hasWallets: boolean,
): AsyncGenerator<Finding, string | undefined> {
  try {
    const { network, tip, tipTime } = await sideflow.txflows.getChainTip({}, CALL);
    if (known.network === undefined) {
      yield* checkTip({ network, height: Number(tip?.height), timeMs: tipTime && timestampMs(tipTime) }, settings);
    } else if (known.network !== network) {
      yield fault("network", `The running sidecar is on ${network}, not ${known.network}. Check its settings`);
    }
    known.network ??= network;
    return network;
  } catch (error) {
    const hasNone = errorDetail(error)?.code === "TXFLOW_NO_CHAIN_BACKEND";
    if (!hasNone) yield fault("backend", `The running sidecar cannot use it. ${reasonOf(error)}`);
    else
      yield (settings.chain || hasWallets ? fault : warning)(
        "backend",
        "The running sidecar has none, so it cannot pay. Start it with chain",
      );
    return undefined;
  }
}

function requiredWallets({ catalog = [] }: Settings, named: readonly string[], network: string): string[] {
  const spenders = catalog.filter((entry) => entry.capabilities.includes("SPEND"));
  const here = spenders.filter((entry) => network === "devnet" || (entry.network ?? network) === network);
  return [...named, ...here.map(({ ref }) => ref)];
}

async function* checkWallets(
  sideflow: Sideflow,
  network: string,
  required: readonly string[],
  hellos: readonly Hello[],
): AsyncGenerator<Finding> {
  const offered = hellos.flatMap(({ resourceRefs }) => resourceRefs.filter((ref) => !ref.endsWith("*")));
  let count = 0;
  for (const ref of new Set([...required, ...offered])) {
    try {
      yield await judgeWallet(ref, await sideflow.txflows.getWallet({ ref }, CALL), network);
    } catch (error) {
      // Hosts also offer secrets, scripts and keys that hold nothing.
      if (errorDetail(error)?.code === "WALLET_REFUSED" && !required.includes(ref)) continue;
      yield fault("wallet", `${ref}: ${reasonOf(error)}`);
    }
    count++;
  }
  if (count === 0) yield warning("wallet", "None was checked. Start the application, or name each with --wallet");
}

async function judgeWallet(ref: string, wallet: GetWalletResponse, network: string): Promise<Finding> {
  const { readPaymentAddress } = await import("../../cardano/builder/address.js");
  const { address, paymentKeyHashes, lovelace, tokenCount } = wallet;
  const { payment } = readPaymentAddress("Its address", address, network);
  const keyHash = payment?.kind === "key" ? payment.hash : undefined;
  if (keyHash && paymentKeyHashes.length > 0 && !paymentKeyHashes.includes(keyHash)) {
    return fault("wallet", `${ref}: its payment key is not that of ${address}. Give its host the right key`);
  }
  const ada = `${lovelace / 1_000_000n}.${String(lovelace % 1_000_000n).padStart(6, "0")} ada`;
  const holding = `${ref} has ${ada}${tokenCount > 0 ? ` and ${tokenCount} other assets` : ""} at ${address}`;
  if (lovelace < LOW_LOVELACE) return fault("wallet", `${holding}, too little for a payment. Fund it`);
  if (keyHash && paymentKeyHashes.length === 0) {
    return warning(
      "wallet",
      `${holding}, but no payment key. Give its host the key, or name another signer in each flow`,
    );
  }
  return ok("wallet", `${holding}${keyHash ? ", and its host offers the key" : ""}`);
}

function reasonOf(error: unknown): string {
  const isLate = error instanceof ConnectError && error.code === Code.DeadlineExceeded;
  return isLate
    ? `No answer came within ${CALL.timeoutMs / 1_000} s`
    : (errorDetail(error)?.message ?? messageOf(error));
}
