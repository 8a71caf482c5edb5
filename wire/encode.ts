/**
 * Encodes messages to the same bytes as protobuf-es, in one buffer. The library builds each message first, and then
 * allocates for every string and copies at every level, which costs several times as much.
 */
import {
  create,
  type DescField,
  type DescMessage,
  type MessageInitShape,
  ScalarType,
  toBinary,
} from "@bufbuild/protobuf";
import { FeatureSet_FieldPresence } from "@bufbuild/protobuf/wkt";
import { WireWriter } from "./wire-writer.js";

type Fields = Readonly<Record<string, unknown>>;
type Write<Value = never> = (writer: WireWriter, value: Value) => void;

const writers = new Map<DescMessage, Write<Fields>>();

export function encodeMessage<Schema extends DescMessage>(schema: Schema, message: MessageInitShape<Schema>): Buffer {
  const writer = new WireWriter();
  writerOf(schema)(writer, message as Fields);
  return writer.finish();
}

function writerOf(schema: DescMessage): Write<Fields> {
  let write = writers.get(schema);
  if (!write) {
    write = messageWriter(schema);
    writers.set(schema, write);
  }
  return write;
}

function messageWriter(schema: DescMessage): Write<Fields> {
  const fields = schema.fields.toSorted((a, b) => a.number - b.number).map(fieldWriter);
  // A message with a rare kind of field, such as a float, is left to the library.
  if (!fields.every((write) => write !== undefined)) {
    return (writer, message) => writer.raw(toBinary(schema, create(schema, message)));
  }
  return (writer, message) => {
    for (const write of fields) write(writer, message);
  };
}

function fieldWriter(field: DescField): Write<Fields> | undefined {
  if (field.fieldKind === "map") return mapWriter(field);
  const write = valueWriter(field) as Write<unknown> | undefined;
  if (!write) return undefined;
  const { localName, oneof } = field;
  if (field.fieldKind === "list") {
    return (writer, message) => {
      for (const item of (message[localName] ?? []) as unknown[]) write(writer, item);
    };
  }
  if (oneof) {
    return (writer, message) => {
      const chosen = message[oneof.localName] as { case?: string; value?: unknown } | undefined;
      if (chosen?.case === localName) write(writer, chosen.value);
    };
  }
  const keepsZero = field.presence === FeatureSet_FieldPresence.EXPLICIT;
  return (writer, message) => {
    const value = message[localName];
    const isZero = !value || (value instanceof Uint8Array && value.length === 0);
    if (keepsZero ? value !== undefined && value !== null : !isZero) write(writer, value);
  };
}

/** Every start and every run has a map of labels, so a map of texts must not send its message the slow way. */
function mapWriter({ number, localName, mapKey, scalar }: DescField & { fieldKind: "map" }): Write<Fields> | undefined {
  if (mapKey !== ScalarType.STRING || scalar !== ScalarType.STRING) return undefined;
  return (writer, message) => {
    const map = message[localName] as Record<string, string> | undefined;
    for (const key in map) {
      const start = writer.open(number);
      writer.text(1, key);
      writer.text(2, map[key] as string);
      writer.close(start);
    }
  };
}

function valueWriter(field: DescField): Write | undefined {
  const { number, message: schema } = field;
  if (field.fieldKind === "list" && field.packed) return undefined;
  if (schema) {
    return (writer, message: Fields) => {
      const start = writer.open(number);
      writerOf(schema)(writer, message);
      writer.close(start);
    };
  }
  switch (field.enum ? ScalarType.INT32 : field.scalar) {
    case ScalarType.STRING:
      return (writer, text: string) => writer.text(number, text);
    case ScalarType.BYTES:
      return (writer, bytes: Uint8Array) => writer.bytes(number, bytes);
    case ScalarType.BOOL:
      return (writer, flag: boolean) => writer.integer(number, Number(flag));
    case ScalarType.INT32:
    case ScalarType.UINT32:
    case ScalarType.INT64:
    case ScalarType.UINT64:
      return (writer, integer: number | bigint) => writer.integer(number, integer);
    default:
      return undefined;
  }
}
