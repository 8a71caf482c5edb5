/**
 * Format 2 indexes the outputs by which TxFlows pay, and fills the index from the bodies that are stored. The rules are
 * written out here as they stood, because a migration must not change when they do.
 */
import { type Kysely, type RawBuilder, sql } from "kysely";
import { sha256 } from "../../core/digest.js";
import { decode, encode } from "../codec.js";
import type { DialectName } from "../schema.js";

interface Output {
  readonly address: string;
  readonly outputIndex: number;
  readonly amounts: unknown;
}

type Body = { hash: string; run_id: string; body: string; created_ms: number };
type BodyRow = { transaction: { inputs: readonly Output[]; outputs: readonly Output[] } };

const PAGE = 1_000;

const statements = (text: string): string[] => [
  `create table payees (
    body_hash ${text} not null, output_index integer not null, payee ${text} not null, amounts ${text} not null,
    created_ms bigint not null, primary key (body_hash, output_index)
  )`,
  "create index payees_by_address on payees (payee, created_ms desc, output_index)",
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of statements(dialect === "sqlite" ? "text" : 'text collate "C"'))
    await sql.raw(statement).execute(db);
  for (let after: string | undefined = ""; after !== undefined; ) {
    // A batch is left out, since its items have an index of their own.
    const page: RawBuilder<Body> = sql`select hash, run_id, body, bodies.created_ms from bodies
      join runs on runs.id = run_id left join runs as parents on parents.id = runs.parent_id
      where hash > ${after} and body is not null and coalesce(parents.kind, 'workflow') = 'workflow'
      order by hash limit ${PAGE}`;
    const { rows } = await page.execute(db);
    for (const body of rows) await index(db, body);
    after = rows[PAGE - 1]?.hash;
  }
}

async function index(db: Kysely<unknown>, { hash, run_id, body, created_ms }: Body): Promise<void> {
  const { bodyRow } = decode(body) as { bodyRow: number };
  const stored = sql<{
    entry: string;
  }>`select entry from history where run_id = ${run_id} and entry_index = ${bodyRow}`;
  const entry = (await stored.execute(db)).rows[0]?.entry;
  // A damaged row must not keep the whole store from opening.
  const { inputs = [], outputs = [] } = (entry && (decode(entry) as Partial<BodyRow>).transaction) || {};
  const values = outputs
    .filter(({ address }) => !inputs.some((input) => input.address === address))
    .map(
      ({ address, outputIndex, amounts }) =>
        sql`(${hash}, ${outputIndex}, ${sha256(address).slice(0, 32)}, ${encode(amounts)}, ${created_ms})`,
    );
  if (values.length > 0) await sql`insert into payees values ${sql.join(values)}`.execute(db);
}
