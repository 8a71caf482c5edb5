/**
 * Compares `docs/errors.md` with the source. A code can reach a user through any constant, table or helper, so every
 * upper-case word that opens a string counts as one, unless it is known to be something else.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/process.js";

const words = (text) => text.trim().split(/\s+/);

/** Upper-case words of the source that are neither codes nor values of the API's enums. */
const NOT_CODES = Object.values({
  "of Node.js, SQLite and the standards": `
    EADDRINUSE ECONNREFUSED EEXIST EPIPE ERR_ENCODING_INVALID_ENCODED_DATA SIGINT SIGTERM SQLITE_BUSY SQLITE_CORRUPT
    SQLITE_NOTADB DELETE GET HEAD INSERT NFKC OKP PLAIN POST UPDATE UTF8`,
  "between the store and its functions in PostgreSQL": "SF001",
  "headings of the commands' tables": `
    APPROVALS BLOCK CAUSE CRON DIGEST KIND MATCH NAME NEXT NODE OPENED OUTPUTS RUN STATE STATUS TITLE TRANSACTION
    UPDATED VERSION WALLET ZONE`,
  "values in documents and settings": `
    AFFECTED_STEP ANY_OUTPUT AUTO BATCH CHANGE_OUTPUT FAIL_IMMEDIATELY INVALIDATED_CLOSURE NEW_UTXO_SELECTION NOTIFY_ONLY
    PAUSE_FOR_RECOVERY PIPELINED POOL_REGISTRATION REBUILD_ENTIRE_FLOW REBUILD_FROM_FAILED RECONCILE_AND_REBUILD SCRIPT
    SEQUENTIAL SERIALIZE UNTIL_FLOW_TERMINAL UNTIL_STEP_CONFIRMED WAIT_FOR_REINCLUSION`,
  "other kinds, reasons and categories": "MISSED OTHER OVERLAP TX_FLOW TX_PLAN UNKNOWN",
  "what the stateless engine reports as ILLEGAL_ARGUMENT or ILLEGAL_STATE": `
    INSTANCE_NOT_WAITING NO_CURRENT_NODE STRICT_NEEDS_DURABLE_RUN`,
}).flatMap(words);

/** Parts of longer words. None of them makes a code, which must be written whole so that it can be found. */
const FRAGMENTS = ["DEPOSIT_", "EVENT_", "OTEL_EXPORTER_OTLP_", "SIDEFLOW_", "TRACES_", "WITNESS_", "_PARSE_ERROR"];

const WORD = /["'`]([A-Z][A-Z\d]{2,}(?:_[A-Z\d]+)*|[A-Z]+(?:_[A-Z\d]+)+)["'`:]/g;
/** Some codes share their name with an event or a state. These are the places in which a word is surely a code. */
const SURE_CODE =
  /(?:code(?::| =|: string =) |Refusal\(\s*"[a-z-]+",\s*|(?:failure|refuse)\("\w+",[^;]*?, )"([A-Z_]+)"/gi;
const FRAGMENT = /["'`]([A-Z][A-Z_]*_)(?:["'`]|\$\{)|["'`}](_[A-Z][A-Z_]+)["'`]/g;

function textOf(folder, extension) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => extension.test(path))
    .map((path) => readFileSync(join(ROOT, folder, path), "utf8"))
    .join("\n");
}

const found = (text, pattern) => [...text.matchAll(pattern)].map(([, one, other]) => one ?? other);

function enumValues() {
  return [...textOf("gen/ts", /\.ts$/).matchAll(/^ {2}([A-Z][A-Z\d_]*) = \d+,$/gm)].map(([, name]) => name);
}

const OTHER_WORDS = new Set([...NOT_CODES, ...enumValues()]);

function codesIn(source) {
  const isDuration = (word) => /^P[T\d]*\d[\dDTHMS]*$/.test(word);
  const sure = found(source, SURE_CODE).filter((word) => /^[A-Z_]+$/.test(word) && !NOT_CODES.includes(word));
  return new Set([...sure, ...found(source, WORD).filter((word) => !OTHER_WORDS.has(word) && !isDuration(word))]);
}

const SOURCE = textOf("src", /^(?!console\/).*\.ts$/).replace(/^\s*(\/\/|\/?\*).*/gm, "");
const ROWS = [...readFileSync(join(ROOT, "docs/errors.md"), "utf8").matchAll(/^\| (`[A-Z_]+`.*?) \|(.*)\|(.*)\|$/gm)];
const DOCUMENTED = ROWS.flatMap(([, codes]) => codes.match(/[A-Z_]+/g));

it("has every code of the source in docs/errors.md, and no other", () => {
  const codes = codesIn(SOURCE);
  const lacking = [...codes].filter((code) => !DOCUMENTED.includes(code));
  expect.soft(lacking, "Add these to the page or, if they are not codes, to NOT_CODES").toEqual([]);
  const stale = DOCUMENTED.filter((code) => !codes.has(code));
  expect.soft(stale, "The source no longer has these").toEqual([]);
});

it("gives each code one row, with a cause and a remedy", () => {
  expect(DOCUMENTED.filter((code, index) => DOCUMENTED.indexOf(code) !== index)).toEqual([]);
  expect(ROWS.filter(([, , cause, remedy]) => !cause.trim() || !remedy.trim())).toEqual([]);
});

it("finds no code that is put together from parts", () => {
  expect(found(SOURCE, FRAGMENT).filter((fragment) => !FRAGMENTS.includes(fragment))).toEqual([]);
});

it.each([
  ['const BUSY = "TOO_BUSY";', "TOO_BUSY"],
  ['const CODES = { type: "BAD_TYPE" };', "BAD_TYPE"],
  ['fail(isWhole ? "UNBOUND" : other, message);', "UNBOUND"],
  ["return `NOT_APPROVED: It was declined`;", "NOT_APPROVED"],
  ['new Refusal(\n  "invalid",\n  "PAYMENT_FAILED",\n  message);', "PAYMENT_FAILED"],
])("finds the code in %j", (source, code) => {
  expect([...codesIn(source)]).toEqual([code]);
});
