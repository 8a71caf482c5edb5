/**
 * The services of `@utxorpc/spec`, as Connect wants them. That package is generated for protobuf-es 1 and Connect needs
 * the descriptors of version 2, so they are made here from the package's own lists of fields.
 */
import { create, createFileRegistry, type Message } from "@bufbuild/protobuf";
import type { GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import {
  type DescriptorProto,
  DescriptorProtoSchema,
  FieldDescriptorProtoSchema,
  FileDescriptorProtoSchema,
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
} from "@bufbuild/protobuf/wkt";
import { cardano, queryConnect, submitConnect, syncConnect } from "@utxorpc/spec";

type SpecField = ReturnType<typeof cardano.Tx.fields.list>[number];
type SpecType = (SpecField & { kind: "message" })["T"];
type SpecValue = SpecField | (SpecField & { kind: "map" })["V"];

/** A message of the package as version 2 holds it: the same fields, without the methods. */
export type Wire<Value> = Value extends { getType(): unknown }
  ? Message & { [Key in keyof Value as Value[Key] extends CallableFunction ? never : Key]: Wire<Value[Key]> }
  : Value extends Uint8Array
    ? Uint8Array
    : Value extends string | number | bigint | boolean | undefined
      ? Value
      : { [Key in keyof Value]: Wire<Value[Key]> };

interface SpecService {
  readonly typeName: string;
  readonly methods: Readonly<Record<string, { name: string; kind: number; I: new () => object; O: new () => object }>>;
}

type Methods<Spec extends SpecService["methods"]> = {
  [Name in keyof Spec]: {
    methodKind: Spec[Name]["kind"] extends 0 ? "unary" : "server_streaming";
    input: GenMessage<Message & Wire<InstanceType<Spec[Name]["I"]>>>;
    output: GenMessage<Message & Wire<InstanceType<Spec[Name]["O"]>>>;
  };
};

type Service<Spec extends SpecService> = GenService<Methods<Spec["methods"]>>;

/**
 * These are left unparsed, because Sideflow reads the ledger's own bytes. Parsing them would also let anybody stop the
 * follower, with a datum that nests more deeply than the parser can go.
 */
const UNPARSED: readonly string[] = [cardano.Tx.typeName, cardano.TxOutput.typeName, cardano.PlutusData.typeName];

// The types are written out, because the compiler would not finish spelling inferred ones.
export const QueryService: Service<typeof queryConnect.QueryService> = describe(queryConnect.QueryService);
export const SubmitService: Service<typeof submitConnect.SubmitService> = describe(submitConnect.SubmitService);
export const SyncService: Service<typeof syncConnect.SyncService> = describe(syncConnect.SyncService);

function describe<Spec extends SpecService>({ typeName, methods }: Spec): Service<Spec> {
  const [, packageName = "", name] = /^(.*)\.(\w+)$/.exec(typeName) ?? [];
  const messages = new Map<string, DescriptorProto>();

  /** Adds a message, and those that it holds, to the service's package. Returns its name there. */
  function add(type: SpecType): string {
    const message = create(DescriptorProtoSchema, { name: type.typeName.replaceAll(".", "_") });
    const fullName = `.${packageName}.${message.name}`;
    if (messages.has(fullName)) return fullName;
    messages.set(fullName, message);
    for (const field of UNPARSED.includes(type.typeName) ? [] : type.fields.list()) addField(message, fullName, field);
    return fullName;
  }

  function addField(message: DescriptorProto, fullName: string, field: SpecField): void {
    const { no: number, name, oneof } = field;
    const label = field.repeated || field.kind === "map" ? Label.REPEATED : Label.OPTIONAL;
    const added = create(FieldDescriptorProtoSchema, { name, number, label, ...typeOf(field) });
    message.field.push(added);
    if (oneof) {
      if (message.oneofDecl.at(-1)?.name !== oneof.name)
        message.oneofDecl.push({ $typeName: "google.protobuf.OneofDescriptorProto", name: oneof.name });
      added.oneofIndex = message.oneofDecl.length - 1;
    }
    if (field.kind !== "map") return;
    const key = { name: "key", number: 1, type: field.K as number };
    const entry = { name: `${name}_entry`, field: [key, { name: "value", number: 2, ...typeOf(field.V) }] };
    message.nestedType.push(create(DescriptorProtoSchema, { ...entry, options: { mapEntry: true } }));
    added.typeName = `${fullName}.${entry.name}`;
  }

  function typeOf(value: SpecValue): { type: Type; typeName?: string } {
    if (value.kind === "scalar") return { type: value.T as number };
    if (value.kind === "enum") return { type: Type.INT32 };
    return { type: Type.MESSAGE, typeName: value.kind === "message" ? add(value.T) : undefined };
  }

  const method = Object.values(methods).map(({ name, kind, I, O }) => ({
    name,
    serverStreaming: kind !== 0,
    inputType: add(I as unknown as SpecType),
    outputType: add(O as unknown as SpecType),
  }));
  const file = create(FileDescriptorProtoSchema, {
    name: `${typeName}.proto`,
    syntax: "proto3",
    package: packageName,
    messageType: [...messages.values()],
    service: [{ name, method }],
  });
  return createFileRegistry(file, () => undefined).getService(typeName) as Service<Spec>;
}
