/** What the TypeScript scenario host offers. ../README.md says what each part must do. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import * as sdk from "@sideflow/sdk";
import { ChainAnswerSchema, ChainCallbackSchema, type SignCallback } from "@sideflow/sdk/v1";

export function say(...words: unknown[]): void {
  console.log(words.map((word) => word ?? "-").join(" "));
}

let lastThrown: Error | undefined;

const echo: sdk.Executor = ({ inputs }) => sdk.completed(inputs);

const executors: sdk.HostOptions["executors"] = {
  echo,
  identify: ({ node, runId, visitId, attempt, idempotencyKey }) =>
    sdk.completed({ nodeId: node.id, runId, visitId, attempt, idempotencyKey }),
  throw() {
    lastThrown = new Error("outer", { cause: new Error("middle", { cause: new Error("inner") }) });
    throw lastThrown;
  },
  fatal: () => Promise.reject(new sdk.FatalError("out of luck")),
  fail: () => sdk.failed(),
  pend: () => sdk.pending(),
  malformed: () => ({ status: null }),
  inflate: ({ inputs }: sdk.Action<{ bytes: number }>) => sdk.completed({ text: "x".repeat(inputs.bytes) }),
  async hold({ inputs, idempotencyKey, signal }: sdk.Action<{ gate: string }>) {
    say("holding", idempotencyKey);
    signal.addEventListener("abort", () => say("withdrawn", idempotencyKey));
    while (!existsSync(inputs.gate)) await delay(20, undefined, { signal });
    say("released", idempotencyKey);
    return sdk.completed();
  },
};

function provider(actionType: string): sdk.Executor | undefined {
  if (actionType === "unprovidable") throw new Error("lookup broke");
  return actionType === "provided" ? echo : undefined;
}

function describe(exception: unknown): string {
  if (!exception) return "-";
  if (exception === lastThrown) return "same";
  return exception instanceof sdk.WorkflowError ? "workflow-error" : "other";
}

const REPAIR: sdk.Resolution = { action: "TRANSITION", targetNodeId: "repair" };

const errorHandlers: sdk.HostOptions["errorHandlers"] = {
  structured: {
    handleError(_instance, _node, result, error) {
      say("handled", error.phase, error.nodeId, error.field, result?.status, describe(error.cause));
      return REPAIR;
    },
  },
  legacy: {
    handleNodeError(_, node, result, exception) {
      say("node-error", node.id, result?.status, describe(exception));
      return REPAIR;
    },
    handleNoMatchingEdge(_, node) {
      say("no-edge", node.id);
      return { action: "FAIL" };
    },
  },
  throwing: { handleError: () => Promise.reject(new Error("handler broke")) },
};

const listeners: sdk.Listener[] = [
  {
    onWorkflowStarted() {
      say("first");
      throw new Error("listener broke");
    },
  },
  {
    onWorkflowStarted: () => say("started"),
    onNodeEntered: (_, node) => say("entered", node.id),
    onNodeCompleted: (_, node, result) => say("left", node.id, result?.status),
    onEdgeFollowed: (_, edge) => say("followed", edge.id),
    onWorkflowCompleted: () => say("completed"),
    onWorkflowFailed: (_, error) => say("failed", error?.phase),
    onWorkflowCancelled: () => say("cancelled"),
  },
];

function approve({ runId, stepId, txHash }: SignCallback): boolean {
  say("signing", runId, stepId, txHash);
  return true;
}

function refuse(): never {
  throw new sdk.RefusedError("over the limit");
}

function ponderingSigner(key: sdk.SigningKey): sdk.Signer {
  const payment: sdk.SigningKey = {
    publicKey: key.publicKey,
    sign(txHash, context) {
      say("key-used");
      return key.sign(txHash, context);
    },
  };
  async function ponder({ txHash }: SignCallback, { signal }: sdk.CallbackContext): Promise<boolean> {
    say("pondering", txHash);
    await once(signal, "abort");
    say("withdrawn", txHash);
    return true;
  }
  return sdk.createSigner({ network: "testnet", keys: { payment }, approve: ponder });
}

function relayedChain(url: string): sdk.ChainProvider {
  const relay = (question: string) => async (value: unknown) => {
    const callback = create(ChainCallbackSchema, { request: { case: question, value } as never });
    const response = await fetch(url, { method: "POST", body: toBinary(ChainCallbackSchema, callback) });
    if (response.status !== 200) throw new Error(await response.text());
    return fromBinary(ChainAnswerSchema, new Uint8Array(await response.arrayBuffer())).response.value;
  };
  const methods = ChainCallbackSchema.fields.map(({ localName }) => [localName, relay(localName)]);
  return Object.fromEntries(methods);
}

export async function offers(keys: string, chainUrl?: string): Promise<sdk.HostOptions> {
  const signer = async (name: string, hook: typeof approve): Promise<sdk.Signer> => {
    const payment = await sdk.readKeyFile(join(keys, `${name}.skey`));
    return sdk.createSigner({ network: "testnet", keys: { payment }, approve: hook });
  };
  return {
    ...{ name: "ts", maxConcurrent: 4, executors, provider, errorHandlers, listeners },
    resources: {
      "account://plain": await signer("plain", approve),
      "account://extended": await signer("extended", approve),
      "account://refusing": await signer("plain", refuse),
      "account://pondering": ponderingSigner(await sdk.readKeyFile(join(keys, "extended.skey"))),
    },
    secrets: {
      "secret://*"(ref) {
        say("resolving", ref);
        return readFile(join(keys, "secret.txt"), "utf8");
      },
    },
    chain: chainUrl ? relayedChain(chainUrl) : undefined,
  };
}
