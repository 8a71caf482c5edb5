/** What the simulated application does when it is called back. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import { ResultStatus } from "../../gen/ts/sideflow/v1/common_pb.js";
import {
  type AnswerSchema,
  type Callback,
  type ExecuteCallback,
  type HandleErrorCallback,
  KeyScope,
  ResolutionAction,
  type SignCallback,
} from "../../gen/ts/sideflow/v1/host_pb.js";
import { accountNamed } from "../chain/ledger.js";
import type { Network } from "../chain/network.js";
import { HOSTED_REFS, KEYHOLDERS } from "../chain/vault.js";
import { EXACT_JSON, INJECTED, SECRET } from "../world/planted-values.js";
import type { World } from "../world/world.js";

type Outcome = MessageInitShape<typeof AnswerSchema>["outcome"];

export const ACTION_TYPE = "work";
export const HOST_HANDLER = "ours";

export async function outcomeOf(world: World, network: Network, { id, request }: Callback): Promise<Outcome> {
  if (request.case === "execute") return execute(world, id, request.value);
  if (request.case === "handleError") return handle(world, request.value);
  if (world.faults.strikes("resource unavailable")) return declined("unavailable");
  switch (request.case) {
    case "describe": {
      const { address, keyHash } = accountNamed(request.value.ref);
      return { case: "described", value: { address, keys: [{ scope: KeyScope.PAYMENT, keyHash }] } };
    }
    case "sign":
      return sign(world, network, request.value);
    case "resolve":
      return { case: "resolved", value: SECRET };
    default:
      throw new Error(`A host that did not offer it was sent a ${request.case} callback`);
  }
}

/** Every output has a token of its own, which tells later whose result was applied. */
export function outputJson(token: string, turns: number): string {
  return `{"token":"${token}","turns":${turns},"exact":${EXACT_JSON}}`;
}

function execute(world: World, callbackId: string, { runId, visitId, inputsJson }: ExecuteCallback): Outcome {
  if (world.faults.strikes("executor answers pending")) return executed(ResultStatus.PENDING, "{}");
  if (world.faults.strikes("executor fails")) {
    const thrown = { type: "Error", message: INJECTED };
    return world.random.pick<Outcome>([
      executed(ResultStatus.FAILED, "{}"),
      executed(ResultStatus.COMPLETED, "[]"),
      { case: "thrown", value: thrown },
      { case: world.random.chance(0.3) ? "fatal" : "thrown", value: thrown },
    ]);
  }
  const token = world.newName("answer");
  world.see({ kind: "result", runId, visitId, token, callbackId });
  return executed(ResultStatus.COMPLETED, outputJson(token, (JSON.parse(inputsJson).turns ?? 0) + 1));
}

function executed(status: ResultStatus, outputJson: string): Outcome {
  return { case: "executed", value: { result: { status, outputJson } } };
}

function handle({ random }: World, { error, attempt }: HandleErrorCallback): Outcome {
  const { FAIL, RETRY, TRANSITION } = ResolutionAction;
  const action = attempt > 2 ? FAIL : random.pick([RETRY, RETRY, RETRY, TRANSITION, FAIL]);
  const targetNodeId = action === TRANSITION ? random.pick([error?.nodeId ?? "end", "end"]) : undefined;
  return { case: "handled", value: { resolution: { action, targetNodeId } } };
}

/** A signer can send what it has signed, and may do so even though it tells the sidecar that it refuses. */
async function sign(world: World, network: Network, callback: SignCallback): Promise<Outcome> {
  const { runId, stepId, ref, txHash, bodyCbor } = callback;
  const { ledger } = network;
  network.reveal(txHash, { runId, stepId });
  const isKeyholder = HOSTED_REFS.includes(ref);
  if (world.faults.strikes("signer keeps the transaction")) {
    const unsignedCbor = ledger.unsignedFrom(Buffer.from(bodyCbor).toString("hex"));
    const accomplices = isKeyholder ? KEYHOLDERS.slice(1) : [accountNamed(ref)];
    const assembly = await ledger.builder.assemble(
      unsignedCbor,
      accomplices.map((each) => ledger.witness(each.ref, txHash)),
      accomplices.map(({ keyHash }) => keyHash),
    );
    if (assembly.kind === "signed") network.overhear(assembly.signedCbor);
  }
  if (world.faults.strikes("signer refuses")) return declined("refused");
  if (isKeyholder && world.faults.strikes("keyholder refuses")) return declined("refused");
  const isBad = isKeyholder && world.faults.strikes("keyholder signs something else");
  const witness = ledger.witness(ref, isBad ? "00".repeat(32) : txHash);
  const [publicKey, signature] = [Buffer.from(witness.publicKey, "hex"), Buffer.from(witness.signature, "hex")];
  return { case: "signed", value: { witnesses: [{ publicKey, signature }] } };
}

function declined(kind: "refused" | "unavailable"): Outcome {
  return { case: "declined", value: { kind: { case: kind, value: INJECTED } } };
}
