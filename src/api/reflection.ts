import { EventEmitter } from "node:events";
import { type DescFile, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import type { MethodDefinition } from "@grpc/grpc-js";
import { Refusal } from "../core/errors.js";
import type { Pass } from "./gate.js";
import type { GrpcCall } from "./grpc-call.js";
import type { Service } from "./service.js";

/** Gives the encoded response to one encoded request. */
type Answer = (request: Buffer) => Buffer;

const METHOD = "ServerReflectionInfo";
export const REFLECTION_PATHS = ["v1", "v1alpha"].map((name) => `/grpc.reflection.${name}.ServerReflection/${METHOD}`);

/** Serves gRPC reflection. Its library takes several megabytes and only people's tools call it, so it loads on first use. */
export function reflection(services: readonly Service[]): (path: string, call: GrpcCall, pass: Pass) => Promise<void> {
  let loading: Promise<Map<string, Answer>> | undefined;
  return async (path, call, pass) => {
    call.begin(pass, true);
    loading ??= load(services);
    const answer = (await loading).get(path) as Answer;
    for await (const response of call.requests(answer)) await call.send(response);
  };
}

async function load(services: readonly Service[]): Promise<Map<string, Answer>> {
  const { ReflectionService } = await import("@grpc/reflection");
  const files = new Set<DescFile>(services.map(({ descriptor }) => descriptor.file));
  for (const file of files) for (const dependency of file.dependencies) files.add(dependency);
  const fileDescriptorProtos = [...files].map(({ proto }) => Buffer.from(toBinary(FileDescriptorProtoSchema, proto)));
  const definition = { format: "Protocol Buffer 3 DescriptorProto", type: {}, fileDescriptorProtos } as const;
  const answers = new Map<string, Answer>();
  new ReflectionService({ sideflow: definition as never }).addToServer({
    addService(service, handlers) {
      const method = service[METHOD] as MethodDefinition<unknown, unknown>;
      answers.set(method.path, answerOf(method, handlers[METHOD] as (stream: EventEmitter) => void));
    },
  });
  return answers;
}

/** The library's handler takes a stream, and writes the response to each request at once. */
function answerOf(method: MethodDefinition<unknown, unknown>, handle: (stream: EventEmitter) => void): Answer {
  return (request) => {
    const responses: unknown[] = [];
    const stream = Object.assign(new EventEmitter(), { write: (response: unknown) => responses.push(response) });
    handle(stream);
    try {
      stream.emit("data", method.requestDeserialize(request));
    } catch {
      throw new Refusal("invalid", "INVALID_ARGUMENT", "The request is not a well-formed ServerReflectionRequest");
    }
    return method.responseSerialize(responses[0]);
  };
}
