import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";
import { POSTGRES_STATEMENTS } from "./001-postgres.js";
import { SQLITE_STATEMENTS } from "./001-sqlite.js";

type Constraint = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

const required: Constraint = (column) => column.notNull();
const counter: Constraint = (column) => column.notNull().defaultTo(0);
const primary: Constraint = (column) => column.primaryKey();

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  const { schema } = db;
  const isSqlite = dialect === "sqlite";
  // Ranges of keys must sort by their bytes, whatever the database's language.
  const text = isSqlite ? "text" : sql`text collate "C"`;
  const position = isSqlite ? "integer" : "bigint";
  // A due time may have a fraction, or lie further ahead than an integer reaches.
  const dueTime = isSqlite ? "bigint" : "double precision";
  /** For positions that callers keep as cursors, and that must not be used again once their row is deleted. */
  const serial: Constraint = (column) =>
    isSqlite ? column.primaryKey().autoIncrement() : column.primaryKey().generatedByDefaultAsIdentity();
  const index = (table: string, name: string, columns: string[]): ReturnType<typeof schema.createIndex> =>
    schema.createIndex(`${table}_${name}`).on(table).columns(columns);

  const statements = [
    schema.createTable("definitions").addColumn("digest", text, primary).addColumn("text", text, required),

    schema
      .createTable("definition_names")
      .addColumn("kind", text, required)
      .addColumn("name", text, required)
      .addColumn("digest", text, required)
      .addPrimaryKeyConstraint("definition_names_key", ["kind", "name"]),

    schema
      .createTable("runs")
      .addColumn("position", position, serial)
      .addColumn("id", text, (column) => column.notNull().unique())
      .addColumn("kind", text, required)
      .addColumn("name", text, required)
      .addColumn("definition_digest", text, required)
      .addColumn("start_key", text)
      .addColumn("request_digest", text, required)
      .addColumn("parent_id", text)
      .addColumn("traceparent", text)
      .addColumn("state", text, required)
      .addColumn("needs_attention", "integer", required)
      .addColumn("revision", "bigint", required)
      .addColumn("last_sequence", "bigint", required)
      .addColumn("history_length", "bigint", required)
      .addColumn("created_ms", "bigint", required)
      .addColumn("updated_ms", "bigint", required)
      .addColumn("head", text, required),
    index("runs", "by_key", ["start_key"]).unique().where(sql.ref("start_key"), "is not", null),
    index("runs", "by_parent", ["parent_id"]).where(sql.ref("parent_id"), "is not", null),
    index("runs", "needing_attention", ["position"]).where(sql.ref("needs_attention"), "=", 1),

    schema
      .createTable("history")
      .addColumn("run_id", text, required)
      .addColumn("entry_index", "bigint", required)
      .addColumn("key", text)
      .addColumn("entry", text, required)
      .addPrimaryKeyConstraint("history_key", ["run_id", "entry_index"]),
    index("history", "by_key", ["run_id", "key"]).unique().where(sql.ref("key"), "is not", null),

    schema
      .createTable("events")
      .addColumn("position", position, serial)
      .addColumn("run_id", text, required)
      .addColumn("last_sequence", "bigint", required)
      .addColumn("time_ms", "bigint", required)
      .addColumn("events", text, required)
      .addUniqueConstraint("events_key", ["run_id", "last_sequence"]),

    schema
      .createTable("compactions")
      .addColumn("position", position, serial)
      .addColumn("run_id", text, required)
      .addColumn("through_sequence", "bigint", required)
      .addColumn("through_position", "bigint", required),
    index("compactions", "by_run", ["run_id"]),

    schema
      .createTable("effects")
      .addColumn("position", position, serial)
      .addColumn("run_id", text, required)
      .addColumn("id", text, required)
      .addColumn("queue", text, required)
      .addColumn("due_ms", dueTime)
      .addColumn("wake_key", text)
      .addColumn("wakes", "bigint", counter)
      .addColumn("cursor", "bigint", counter)
      .addColumn("task_node_id", text)
      .addColumn("task_claimed_by", text)
      .addUniqueConstraint("effects_key", ["run_id", "id"]),
    index("effects", "queued", ["queue", "due_ms", "position"]).where(sql.ref("due_ms"), "is not", null),
    index("effects", "by_wake_key", ["wake_key"]).where(sql.ref("wake_key"), "is not", null),
    index("effects", "tasks", ["position"]).where(sql.ref("task_node_id"), "is not", null),

    schema
      .createTable("holds")
      .addColumn("position", position, isSqlite ? primary : serial)
      .addColumn("scope", text, required)
      .addColumn("key", text, required)
      .addColumn("run_id", text, required)
      .addColumn("exclusive", "integer", required)
      .addColumn("data", text, required)
      .addColumn("taken_ms", "bigint", required)
      .addUniqueConstraint("holds_key", ["scope", "key", "run_id"]),
    index("holds", "by_run", ["run_id"]),

    schema
      .createTable("requests")
      .addColumn("run_id", text, required)
      .addColumn("id", text, required)
      .addColumn("reply", text, required)
      .addPrimaryKeyConstraint("requests_key", ["run_id", "id"]),

    schema
      .createTable("messages")
      .addColumn("position", position, serial)
      .addColumn("id", text, (column) => column.notNull().unique())
      .addColumn("event_type", text, required)
      .addColumn("received_ms", "bigint", required)
      .addColumn("body", text, required)
      .addColumn("caller", text, required),
    index("messages", "by_age", ["received_ms"]),

    schema
      .createTable("message_keys")
      .addColumn("key", text, required)
      .addColumn("message", "bigint", (column) => column.notNull().references("messages.position").onDelete("cascade"))
      .addPrimaryKeyConstraint("message_keys_key", ["key", "message"]),
    index("message_keys", "by_message", ["message"]),

    schema
      .createTable("consumed_messages")
      .addColumn("message", "bigint", required)
      .addColumn("run_id", text, required)
      .addPrimaryKeyConstraint("consumed_messages_key", ["run_id", "message"]),

    schema
      .createTable("tombstones")
      .addColumn("id", text, primary)
      .addColumn("start_key", text)
      .addColumn("state", text, required),
    index("tombstones", "by_key", ["start_key"]).unique().where(sql.ref("start_key"), "is not", null),

    schema.createTable("probes").addColumn("padding", text, required),

    schema
      .createTable("correlations")
      .addColumn("event_type", text, required)
      .addColumn("expression", text, required)
      .addPrimaryKeyConstraint("correlations_key", ["event_type", "expression"]),
  ];
  for (const statement of statements) await statement.execute();
  for (const statement of isSqlite ? SQLITE_STATEMENTS : POSTGRES_STATEMENTS) await sql.raw(statement).execute(db);
}
