/** Brings a list to a sidecar, to be sealed or only tried out. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Duration } from "@bufbuild/protobuf/wkt";
import type {
  DryRunPayoutRequestSchema,
  ItemProblem,
  MinAda,
  Payout,
  PreviewPayoutResponse,
} from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { Amount } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { CallerFlags } from "../arguments.js";
import type { Sideflow } from "../client.js";
import { InvalidDocument } from "../show/diagnostics.js";
import type { Row, RowProblem } from "./list.js";

/** The rows to pay, and the terms. */
export interface Order {
  readonly file: string;
  readonly rows: readonly Row[];
  readonly fromRef: string;
  readonly minAda: MinAda;
  readonly window?: Duration;
  readonly caller: CallerFlags;
}

/** Every row is sent whatever the sidecar says of the first, so that one run lists all the bad ones. */
export async function sealList(
  { payouts }: Sideflow,
  payoutId: string,
  { file, rows, caller }: Order,
): Promise<Payout> {
  const problems: RowProblem[] = [];
  for (const chunk of chunksOf(rows)) {
    const added = await payouts.addPayoutItems({ payoutId, items: itemsOf(chunk), ...caller });
    problems.push(...problemsIn(chunk, added.problems));
  }
  if (problems.length > 0) throw badRows(file, problems);
  return payoutOf(await payouts.sealPayout({ payoutId, itemCount: rows.length, ...caller }));
}

/** The sidecar stores nothing. If it finds bad rows, or some are `known`, all of them are listed in one refusal. */
export async function tryList(
  { payouts }: Sideflow,
  { file, rows, fromRef, minAda, window }: Order,
  known: readonly RowProblem[] = [],
): Promise<PreviewPayoutResponse> {
  const chunks = chunksOf(rows);
  async function* requests(): AsyncGenerator<MessageInitShape<typeof DryRunPayoutRequestSchema>> {
    for (const chunk of chunks) yield { fromRef, minAda, window, items: itemsOf(chunk) };
  }
  const problems = [...known];
  const done = new AbortController();
  let answered = 0;
  for await (const reply of payouts.dryRunPayout(requests(), { signal: done.signal })) {
    if (reply.preview) return reply.preview;
    problems.push(...problemsIn(chunks[answered++] ?? [], reply.problems));
    if (answered === chunks.length && problems.length > 0) break;
  }
  // This spares the sidecar the preview of a list that will not be paid.
  done.abort();
  invariant(problems.length > 0, "the dry run gave neither a preview nor a problem");
  throw badRows(file, problems);
}

export function chunksOf(rows: readonly Row[]): Row[][] {
  const length = Math.ceil(rows.length / LIMITS.pageSize);
  return Array.from({ length }, (_, index) => rows.slice(index * LIMITS.pageSize, (index + 1) * LIMITS.pageSize));
}

export function badRows(file: string, problems: readonly RowProblem[]): InvalidDocument {
  const diagnostics = problems
    .toSorted((a, b) => a.row - b.row)
    .map(({ row, code, message }) => ({
      code,
      severity: "error" as const,
      line: row,
      message: `Row ${row}: ${message}`,
    }));
  return new InvalidDocument({ path: file }, diagnostics);
}

export function payoutOf({ payout }: { readonly payout?: Payout }): Payout {
  invariant(payout, "the sidecar's reply has no payout");
  return payout;
}

function itemsOf(rows: readonly Row[]): { id: string; address: string; amounts: Amount[] }[] {
  return rows.map(({ id, address, amounts }) => ({ id, address, amounts: [...amounts] }));
}

function problemsIn(chunk: readonly Row[], problems: readonly ItemProblem[]): RowProblem[] {
  return problems.map(({ index, code, message }) => ({ row: chunk[index]?.row ?? 0, code, message }));
}
