import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { csvLines } from "../../api/wire/csv.js";
import type { JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { integerArgument, timeArgumentMs } from "../arguments.js";
import { withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import {
  balanceJson,
  balanceLines,
  foundJson,
  foundLines,
  movementJson,
  movementRow,
  STATEMENT_COLUMNS,
} from "../show/books.js";

export async function balance(invocation: Invocation, ref: string): Promise<ExitStatus> {
  const reply = await withSidecar(invocation, ({ books }) => books.getBalance({ ref }));
  invocation.output.result(balanceJson(reply), balanceLines(reply));
  return EXIT.success;
}

/** Prints lines as they come. The header waits for the first of them, so that a refusal leaves no empty statement. */
export async function statement(
  invocation: Invocation<{ since: string; until?: string }>,
  ref: string,
): Promise<ExitStatus> {
  const { options, output } = invocation;
  const sinceMs = timeArgumentMs("--since", options.since);
  const untilMs = options.until === undefined ? undefined : timeArgumentMs("--until", options.until);
  if (sinceMs >= (untilMs ?? Infinity))
    throw new Misuse("--until must be later than --since. It is the first moment that is left out");
  const request = {
    ref,
    since: timestampFromMs(sinceMs),
    until: untilMs === undefined ? undefined : timestampFromMs(untilMs),
  };
  const json: JsonObject[] = [];
  let header = csvLines([STATEMENT_COLUMNS]);
  await withSidecar(invocation, async ({ books }) => {
    for await (const { movements } of books.streamStatement(request)) {
      if (output.isJson) json.push(...movements.map(movementJson));
      else output.print([...header, ...csvLines(movements.map(movementRow))]);
      header = [];
    }
  });
  output.result(json, header);
  return EXIT.success;
}

export async function find(invocation: Invocation<{ limit?: string }>, text: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const limit = Number(integerArgument("--limit", options.limit, { least: 1n, most: BigInt(LIMITS.pageSize) }) ?? 0n);
  const { payments, hasMore } = await withSidecar(invocation, ({ books }) => books.findPayments({ text, limit }));
  output.result(payments.map(foundJson), payments.flatMap(foundLines));
  if (hasMore) output.note(["There are older ones. Raise --limit to see them"]);
  if (payments.length > 0) return EXIT.success;
  output.note(["No payment has that id, address or transaction hash"]);
  return EXIT.failure;
}
