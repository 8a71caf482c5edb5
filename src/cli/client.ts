/** Calls to a sidecar, with their failures turned into refusals that fit on a line. */
import { Code, ConnectError } from "@connectrpc/connect";
import { type ConnectOptions, connect, errorDetail, type Sideflow } from "../../sdk/ts/src/client.js";
import { type Address, formatAddress } from "../api/address.js";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { clientAccess } from "./access.js";
import { causeOf } from "./files.js";
import type { Invocation, Output } from "./io.js";
import { loadSettings } from "./settings/load.js";
import { readDiagnostics } from "./show/messages.js";

export type { Sideflow };

const REACH_TIMEOUT_MS = 10_000;
/** The sidecar's messages are for every kind of caller, so they name no flag. */
const REMEDIES = new Map([
  ["TOKEN_REQUIRED", "Give one with --token-file or SIDEFLOW_TOKEN"],
  ["TOKEN_UNKNOWN", "A sidecar reads its tokens only when it starts"],
]);

/** Works with the sidecar that the settings name. */
export function withSidecar<Result>(
  invocation: Invocation,
  work: (sideflow: Sideflow) => Promise<Result>,
): Promise<Result> {
  const settings = loadSettings(invocation);
  return withSidecarAt(settings.grpc, invocation.output, work, clientAccess(settings));
}

export async function withSidecarAt<Result>(
  address: Address,
  output: Output,
  work: (sideflow: Sideflow) => Promise<Result>,
  access: ConnectOptions = {},
): Promise<Result> {
  const sideflow = connect(formatAddress(address), {
    ...access,
    warn: (message) => output.note([`sideflow: ${message}`]),
  });
  try {
    await reach(sideflow);
    return await work(sideflow);
  } catch (error) {
    throw error instanceof ConnectError ? refusalOf(error, sideflow.address) : error;
  } finally {
    sideflow.close();
  }
}

/** Reading something first tells "nothing was sent" from "it may have been done", which matters for a payment. */
async function reach({ runs, address }: Sideflow): Promise<void> {
  try {
    await runs.listRuns({ pageSize: 1 }, { timeoutMs: REACH_TIMEOUT_MS });
  } catch (thrown) {
    const error = ConnectError.from(thrown);
    if (errorDetail(error)) throw error;
    const message = `Cannot reach a sidecar at ${address}: ${reasonOf(error)}. Start one, or name its gRPC address with --grpc`;
    throw new Refusal("unavailable", "SIDECAR_UNREACHABLE", message);
  }
}

function refusalOf(error: ConnectError, address: string): Refusal {
  const detail = errorDetail(error);
  if (detail) {
    const remedy = REMEDIES.get(detail.code);
    const message = remedy ? `${detail.message}. ${remedy}` : detail.message;
    return new Refusal("aborted", detail.code, message, readDiagnostics(detail.diagnostics));
  }
  if (error.code === Code.Unimplemented) {
    return new Refusal("unavailable", "UNIMPLEMENTED", `The sidecar at ${address} is too old for this command`);
  }
  const message = `The call to ${address} broke off, and may or may not have taken effect: ${reasonOf(error)}`;
  return new Refusal("unavailable", "CALL_BROKEN", message);
}

function reasonOf({ cause, rawMessage }: ConnectError): string {
  return cause instanceof Error && "syscall" in cause ? causeOf(cause) : rawMessage;
}

/** Reads pages until the list ends or has `limit` items. */
export async function readPages<Item>(
  limit: number,
  readPage: (page: { pageSize: number; pageToken: string }) => Promise<[items: Item[], nextPageToken: string]>,
): Promise<Item[]> {
  const items: Item[] = [];
  let pageToken = "";
  do {
    const [page, nextPageToken] = await readPage({
      pageSize: Math.min(limit - items.length, LIMITS.pageSize),
      pageToken,
    });
    items.push(...page);
    pageToken = nextPageToken;
  } while (pageToken !== "" && items.length < limit);
  return items;
}
