/** A host that answers each action with the output that a file gives for its type. */

import { EventEmitter, on } from "node:events";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { ResultStatus } from "../../../gen/ts/sideflow/v1/common_pb.js";
import type { AnswerSchema, AttachRequestSchema, Callback } from "../../../gen/ts/sideflow/v1/host_pb.js";
import { invariant } from "../../core/errors.js";
import { describeType, EMPTY_OBJECT, isObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { BUILT_IN_ACTIONS } from "../../workflow/definition/built-ins.js";
import type { Sideflow } from "../client.js";
import { readTextFile, readValue } from "../files.js";
import { Misuse } from "../io.js";

/** By action type. */
export type Mocks = ReadonlyMap<string, { readonly status: ResultStatus; readonly outputJson?: string }>;

const MAX_CONCURRENT = 1_000;

export function readMocks(path: string): Mocks {
  const file = readValue(path, readTextFile(path)) ?? EMPTY_OBJECT;
  if (!isObject(file)) throw new Misuse(`${path} must map action types to outputs, but is ${describeType(file)}`);
  for (const [actionType, { runFlag }] of BUILT_IN_ACTIONS) {
    if (!file.has(actionType)) continue;
    const advice = runFlag ? `; give what it runs with ${runFlag}` : ", and has no mock";
    throw new Misuse(`${path}: ${actionType} is built in${advice}`);
  }
  return new Map(
    Array.from(file, ([actionType, output]) => {
      if (output === null || isObject(output))
        return [actionType, { status: ResultStatus.COMPLETED, outputJson: writeJson(output) }];
      throw new Misuse(
        `${path}: the output for ${JSON.stringify(actionType)} must be an object, but is ${describeType(output)}`,
      );
    }),
  );
}

/** Has these action types answer `FAILED`, with their mock's output if they have one. */
export function withFailures(mocks: Mocks, actionTypes: readonly string[]): Mocks {
  const builtIn = actionTypes.find((actionType) => BUILT_IN_ACTIONS.has(actionType));
  if (builtIn) throw new Misuse(`--fail: ${builtIn} is built in, and has no mock`);
  const failures = actionTypes.map((type) => [type, { ...mocks.get(type), status: ResultStatus.FAILED }] as const);
  return new Map([...mocks, ...failures]);
}

/** Does `work` once the host is attached, and fails if the host does. Closing the connection detaches it. */
export async function withMocks<Result>(
  sideflow: Sideflow,
  mocks: Mocks,
  work: () => Promise<Result>,
): Promise<Result> {
  if (mocks.size === 0) return work();
  const { signal } = sideflow;
  const inbox = new EventEmitter();
  const batches = on(inbox, "callbacks", { signal });

  async function* requests(): AsyncGenerator<MessageInitShape<typeof AttachRequestSchema>> {
    yield { hello: { name: "mock", maxConcurrent: MAX_CONCURRENT, actionTypes: [...mocks.keys()] } };
    for await (const callbacks of batches) yield { answers: callbacks.map((callback) => answerTo(callback, mocks)) };
  }

  const responses = sideflow.hosts.attach(requests(), { signal })[Symbol.asyncIterator]();
  async function serve(): Promise<never> {
    for (;;) {
      const { done, value } = await responses.next();
      invariant(!done, "the sidecar ended the mock host's stream");
      if (value.callbacks.length > 0) inbox.emit("callbacks", ...value.callbacks);
    }
  }

  // The first response only says that the host is attached: no run has started yet.
  await responses.next();
  return Promise.race([work(), serve()]);
}

function answerTo({ id, request }: Callback, mocks: Mocks): MessageInitShape<typeof AnswerSchema> {
  invariant(request.case === "execute", `the mock host offers only executors, but was asked to ${request.case}`);
  const result = mocks.get(request.value.actionType);
  return { callbackId: id, outcome: { case: "executed", value: { result } } };
}
