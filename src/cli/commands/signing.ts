/** Commands for a key that is offline: one carries bodies to it, and the other brings its witnesses back. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AddWitnessResponse,
  AddWitnessResponseSchema,
  type SigningParty,
  SigningState,
  type WaitingBody,
  WaitingBodySchema,
  WitnessOutcome,
} from "../../../gen/ts/sideflow/v1/signing_pb.js";
import { errorDetail } from "../../../sdk/ts/src/client.js";
import { transactionEnvelope, type WitnessBytes, witnessesIn } from "../../cardano/text-envelope.js";
import { Refusal } from "../../core/errors.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import { type CallerFlags, callerOf, objectArgument } from "../arguments.js";
import { withSidecar } from "../client.js";
import { causeOf, readTextFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, jsonLines, Misuse } from "../io.js";
import { messageJson, timeText } from "../show/messages.js";

const NEWS: Partial<Record<WitnessOutcome, string>> = {
  [WitnessOutcome.ADDED]: "has signed",
  [WitnessOutcome.REPEATED]: "had already signed",
  [WitnessOutcome.NOT_NEEDED]: "was not needed for",
};

export async function body(invocation: Invocation<{ outDir?: string }>, runId: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const { bodies, hasMore } = await withSidecar(invocation, ({ signing }) => signing.listWaitingBodies({ runId }));
  if (bodies.length === 0) {
    const message = `Run ${runId} has no body that waits for signatures. "sideflow get" says what it waits for`;
    throw new Refusal("wrong-state", "NO_WAITING_BODY", message);
  }
  const { outDir } = options;
  const files = outDir === undefined ? undefined : bodies.map((each) => save(outDir, each));
  output.note(bodies.flatMap(summaryLines));
  if (hasMore) output.note(["More bodies are waiting. To get them, name one of this run's children"]);
  else if (bodies.length > 1 && !files && !output.isJson)
    output.note([`cardano-cli reads one body from a file. To write these ${bodies.length} apart, add --out-dir`]);
  const json = bodies.map((each, index) => {
    const additions = jsonObject({ envelope: envelopeOf(each), file: files?.[index] ?? null });
    return new Map([...messageJson(WaitingBodySchema, each, ["cborHex"]), ...additions]);
  });
  output.result(json, files ?? bodies.map(envelopeOf).flatMap(jsonLines));
  return EXIT.success;
}

/** Every file is read before any is sent. A witness that the sidecar refuses does not keep back the others. */
export function witness(invocation: Invocation<CallerFlags>, runId: string, paths: string[]): Promise<ExitStatus> {
  const { options, output } = invocation;
  const given = paths.flatMap((file) => readWitnesses(file).map((witness) => ({ file, witness })));
  return withSidecar(invocation, async ({ signing }) => {
    const [json, lines]: [JsonObject[], string[]] = [[], []];
    for (const { file, witness } of given) {
      try {
        const reply = await signing.addWitness({ runId, witness, ...callerOf(options) });
        const parties = (reply.body && messageJson(WaitingBodySchema, reply.body).get("parties")) ?? null;
        const additions = jsonObject({ isComplete: !reply.body, parties });
        json.push(new Map([["file", file], ...messageJson(AddWitnessResponseSchema, reply, ["body"]), ...additions]));
        lines.push(`${file}: ${newsOf(reply)}`);
      } catch (error) {
        const { code = "", message = "" } = errorDetail(error) ?? {};
        if (given.length === 1 || !code.startsWith("WITNESS_")) throw error;
        json.push(jsonObject({ file, error: jsonObject({ code, message }) }));
        output.note([`sideflow: ${file}: ${message} (${code})`]);
      }
    }
    output.result(json, lines);
    return lines.length === given.length ? EXIT.success : EXIT.failure;
  });
}

function envelopeOf({ cborHex }: WaitingBody): JsonObject {
  return jsonObject({ ...transactionEnvelope(cborHex) });
}

function save(folder: string, waiting: WaitingBody): string {
  const path = join(folder, `${waiting.transactionHash}.tx`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, `${jsonLines(envelopeOf(waiting)).join("\n")}\n`);
  } catch (error) {
    throw new Misuse(`Cannot write ${path}: ${causeOf(error)}`);
  }
  return path;
}

/** Nothing of the file is quoted, since it may be a signing key that was given by mistake. */
function readWitnesses(path: string): WitnessBytes[] {
  const text = readTextFile(path).trim();
  const envelope = text.includes("{") ? objectArgument(path, `@${path}`) : undefined;
  const cborHex = envelope ? envelope.get("cborHex") : text;
  const witnesses = typeof cborHex === "string" ? witnessesIn(cborHex.replace(/\s/g, "")) : [];
  if (witnesses.length > 0) return witnesses;
  const advice = String(envelope?.get("type")).includes("SigningKey")
    ? "It is a signing key, which Sideflow must never be given"
    : "Give the file that `cardano-cli conway transaction witness` or `cardano-hw-cli transaction witness` wrote";
  throw new Misuse(`${path} holds no key witness. ${advice}`);
}

function summaryLines(waiting: WaitingBody): string[] {
  const { transactionHash, executionId, stepId, summary, needs, expiresAt, parties } = waiting;
  const details = [
    ...summary.split("\n"),
    `Needs ${needs}${expiresAt ? `, until ${timeText(expiresAt)}` : ""}`,
    ...parties.map((party) => `${SigningState[party.state].padEnd(7)} ${party.refusal || nameOf(party)}`),
  ];
  return [`Transaction ${transactionHash}, of step ${stepId} of ${executionId}`, ...details.map((line) => `  ${line}`)];
}

function newsOf({ outcome, keyHash, transactionHash, body }: AddWitnessResponse): string {
  const missing = body?.parties.filter(({ state }) => state === SigningState.MISSING).map(nameOf);
  const standing = body ? `It needs ${body.needs}; missing: ${missing?.join(", ")}` : "It has enough signatures";
  return `key ${keyHash} ${NEWS[outcome]} transaction ${transactionHash}. ${standing}`;
}

function nameOf({ ref, keyHash }: SigningParty): string {
  return ref || `key ${keyHash}`;
}
