import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  SigningService,
  SigningState,
  type WaitingBodySchema,
  WitnessOutcome,
} from "../../../gen/ts/sideflow/v1/signing_pb.js";
import type { Hex } from "../../core/chain/values.js";
import type { Engine } from "../../runtime/engine.js";
import { addWitness, listWaitingBodies } from "../../runtime/wallets/offline-signing.js";
import type { WaitingBody } from "../../txflow/execution/offline-signing.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { invalid, readCaller, requiredText } from "../wire/requests.js";

export function signingService({ executions }: Engine): Service {
  return service(SigningService, {
    async listWaitingBodies({ runId }) {
      const { bodies, hasMore } = await listWaitingBodies(executions.context, requiredText("run_id", runId));
      return { bodies: bodies.map(bodyMessage), hasMore };
    },

    async addWitness(request, context) {
      const runId = requiredText("run_id", request.runId);
      const witness = {
        publicKey: readBytes("witness.public_key", request.witness?.publicKey, 32),
        signature: readBytes("witness.signature", request.witness?.signature, 64),
      };
      const caller = readCaller(request, context);
      const { outcome, body, ...place } = await addWitness(executions.context, runId, witness, caller);
      return { outcome: WitnessOutcome[outcome], body: body && bodyMessage(body), ...place };
    },
  });
}

function readBytes(field: string, bytes: Uint8Array | undefined, length: number): Hex {
  if (bytes?.length !== length) throw invalid(field, `must have ${length} bytes, but has ${bytes?.length ?? 0}`);
  return Buffer.from(bytes).toString("hex");
}

function bodyMessage({ expiresAtMs, ...body }: WaitingBody): MessageInitShape<typeof WaitingBodySchema> {
  return {
    ...body,
    validToSlot: BigInt(body.validToSlot),
    expiresAt: timestampMessage(expiresAtMs),
    parties: body.parties.map((party) => ({ ...party, state: SigningState[party.state] })),
  };
}
