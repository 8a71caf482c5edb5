/**
 * A workflow hands the same large values on from step to step: they are in its context, in each action's inputs, and in
 * the history. So each is stored once for its run, in `run_values`, and heads and entries refer to it by a digest.
 */
import { hash } from "node:crypto";
import { invariant } from "../core/errors.js";
import { keepText } from "../core/json/kept-text.js";
import { isArray, isObject, type Json } from "../core/json/value.js";
import type { Footprint } from "../core/ports/store.js";
import { decodeExact, type Gap, type Sharer } from "./codec.js";
import type { Row } from "./schema.js";
import { type Connection, prepare, prepareForList } from "./statements.js";

export type ValueRow = Pick<Row<"run_values">, "digest" | "text">;
type Digests = Footprint["digests"];

/** 132 bits, so that nobody can make two values that share one. */
const DIGEST_LENGTH = 22;

/** Gathers the large values of one commit. */
export class ValueSharer implements Sharer {
  readonly digests = new Map<string, string>();
  /** The store may have these already, if an earlier step had them. It then keeps its own row. */
  readonly rows: ValueRow[] = [];
  /** The size of all that have been referred to so far. */
  characters = 0;

  constructor(private readonly stored?: Digests) {}

  digestOf(text: string): string {
    const met = this.digests.get(text);
    if (met !== undefined) return met;
    const digest = this.stored?.get(text) ?? this.#add(text);
    this.digests.set(text, digest);
    this.characters += text.length;
    return digest;
  }

  #add(text: string): string {
    const digest = hash("sha256", text, "base64url").slice(0, DIGEST_LENGTH);
    this.rows.push({ digest, text });
    return digest;
  }
}

/** Fills the gaps in what was read of one run. It gives nothing if the run has been deleted meanwhile. */
export type FillGaps = (runPosition: number, gaps: readonly Gap[]) => Promise<Digests | undefined>;

export function gapFiller({ db, read }: Pick<Connection, "db" | "read">): FillGaps {
  const byDigests = prepareForList((digests, { runPosition }: { runPosition: number }) =>
    db
      .selectFrom("run_values")
      .select(["digest", "text"])
      .where("run_position", "=", runPosition)
      .where("digest", "in", digests),
  );
  const runAt = prepare(({ runPosition }: { runPosition: number }) =>
    db.selectFrom("runs").select("id").where("position", "=", runPosition),
  );
  return async (runPosition, gaps) => {
    const wanted = [...new Set(gaps.map(({ digest }) => digest))];
    const rows = (await Promise.all(byDigests(wanted, { runPosition }).map((statement) => read(statement)))).flat();
    const values = new Map(rows.map(({ digest, text }) => [digest, valueIn(text)]));
    if (values.size < wanted.length) {
      const [run] = await read(runAt({ runPosition }));
      invariant(!run, `the store has lost a value of run ${run?.id}`);
      return undefined;
    }
    for (const { object, key, digest } of gaps) object.set(key, values.get(digest) as Json);
    return new Map(rows.map(({ digest, text }) => [text, digest]));
  };
}

/** With its text kept, the value is known for a large one when it is next stored. */
function valueIn(text: string): Json {
  const value = decodeExact(text);
  if (isObject(value) || isArray(value)) keepText(value, text);
  return value;
}
