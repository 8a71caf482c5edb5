import { type DescFile, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import type * as grpc from "@grpc/grpc-js";
import type { Service } from "./service.js";

type Stream = grpc.ServerDuplexStream<unknown, unknown>;

interface Implementation {
  readonly definition: grpc.MethodDefinition<unknown, unknown>;
  serve(call: Stream): void;
}

const METHOD = "ServerReflectionInfo";
const PATHS = ["v1", "v1alpha"].map((version) => `/grpc.reflection.${version}.ServerReflection/${METHOD}`);

/** Serves gRPC reflection. Its library takes several megabytes and only people's tools call it, so it loads on first use. */
export function addReflection(server: grpc.Server, services: readonly Service[]): void {
  const loaded = new Map<string, Implementation>();
  let loading: Promise<void> | undefined;
  for (const path of PATHS) {
    // grpc-js decodes nothing until the handler reads, which is after the loading.
    const implementation = (): Implementation => loaded.get(path) as Implementation;
    const serve = async (call: Stream): Promise<void> => {
      loading ??= load(services, loaded);
      await loading;
      implementation().serve(call);
    };
    const serialize = (message: unknown): Buffer => implementation().definition.responseSerialize(message);
    const deserialize = (bytes: Buffer): unknown => implementation().definition.requestDeserialize(bytes);
    server.register(path, serve, serialize, deserialize, "bidi");
  }
}

async function load(services: readonly Service[], loaded: Map<string, Implementation>): Promise<void> {
  const { ReflectionService } = await import("@grpc/reflection");
  const files = new Set<DescFile>(services.map(({ descriptor }) => descriptor.file));
  for (const file of files) for (const dependency of file.dependencies) files.add(dependency);
  const fileDescriptorProtos = [...files].map(({ proto }) => Buffer.from(toBinary(FileDescriptorProtoSchema, proto)));
  const definition = { format: "Protocol Buffer 3 DescriptorProto", type: {}, fileDescriptorProtos } as const;
  new ReflectionService({ sideflow: definition as never }).addToServer({
    addService(service, handlers) {
      const method = service[METHOD] as Implementation["definition"];
      loaded.set(method.path, { definition: method, serve: handlers[METHOD] as Implementation["serve"] });
    },
  });
}
