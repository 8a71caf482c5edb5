/**
 * Encodes messages to the same bytes as protobuf-es, in one buffer. The library builds each message first, and then
 * allocates for every string and copies at every level, which costs several times as much. A value of
 * the wrong type or out of range is left to the library, which converts it or says what is wrong.
 */
import {
  create,
  type DescField,
  type DescMessage,
  type MessageInitShape,
  ScalarType,
  toBinary,
} from "@bufbuild/protobuf";
import { UNUSUAL } from "./wire-reader.js";
import { WireWriter } from "./wire-writer.js";

type Fields = Readonly<Record<string, unknown>>;
type Write<Value = unknown> = (writer: WireWriter, value: Value) => void;

const NO_ITEMS: readonly unknown[] = [];

const writers = new Map<DescMessage, Write<Fields>>();

export function encodeMessage<Schema extends DescMessage>(schema: Schema, message: MessageInitShape<Schema>): Buffer {
  try {
    const writer = new WireWriter();
    writerOf(schema)(writer, message as Fields);
    return writer.finish();
  } catch {
    return Buffer.from(toBinary(schema, create(schema, message)));
  }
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
  return (writer, message) => {
    for (const write of fields) write(writer, message);
  };
}

function fieldWriter(field: DescField): Write<Fields> {
  if (field.fieldKind === "map") return mapWriter(field);
  const write = valueWriter(field);
  const { localName, oneof } = field;
  if (field.fieldKind === "list") {
    return (writer, message) => {
      const items = message[localName] ?? NO_ITEMS;
      if (!Array.isArray(items)) throw UNUSUAL;
      for (const item of items) write(writer, item);
    };
  }
  if (oneof) {
    return (writer, message) => {
      const chosen = message[oneof.localName] as { case?: string; value?: unknown } | undefined;
      if (chosen?.case === localName) write(writer, chosen.value);
    };
  }
  // A field that tells whether it is set has no value that may be left out.
  const zero = (create(field.parent) as Fields)[localName];
  const isBytes = zero instanceof Uint8Array;
  return (writer, message) => {
    const value = message[localName];
    const isZero = value === zero || (isBytes && value instanceof Uint8Array && value.length === 0);
    if (value !== undefined && value !== null && !isZero) write(writer, value);
  };
}

/** Every start and every run has a map of labels, so a map of texts must not send its message the slow way. */
function mapWriter({ number, localName, mapKey, scalar }: DescField & { fieldKind: "map" }): Write<Fields> {
  const isOfTexts = mapKey === ScalarType.STRING && scalar === ScalarType.STRING;
  return (writer, message) => {
    const map = message[localName];
    if (map === undefined) return;
    for (const [key, value] of Object.entries(map as Fields)) {
      if (!isOfTexts || typeof value !== "string") throw UNUSUAL;
      const start = writer.open(number);
      writer.text(1, key);
      writer.text(2, value);
      writer.close(start);
    }
  };
}

function valueWriter(field: DescField): Write {
  const { number, message: schema } = field;
  if (field.fieldKind === "list" && field.packed) return leaveToLibrary;
  if (schema) {
    return (writer, message) => {
      if (typeof message !== "object") throw UNUSUAL;
      const start = writer.open(number);
      writerOf(schema)(writer, message as Fields);
      writer.close(start);
    };
  }
  const integer =
    (isInRange: (value: unknown) => boolean): Write =>
    (writer, value) =>
      isInRange(value) ? writer.integer(number, value as number | bigint) : leaveToLibrary();
  switch (field.enum ? ScalarType.INT32 : field.scalar) {
    case ScalarType.STRING:
      return (writer, text) => (typeof text === "string" ? writer.text(number, text) : leaveToLibrary());
    case ScalarType.BYTES:
      return (writer, bytes) => (bytes instanceof Uint8Array ? writer.bytes(number, bytes) : leaveToLibrary());
    case ScalarType.BOOL:
      return (writer, flag) => (typeof flag === "boolean" ? writer.integer(number, Number(flag)) : leaveToLibrary());
    case ScalarType.INT32:
      return integer((value) => typeof value === "number" && value === (value | 0));
    case ScalarType.UINT32:
      return integer((value) => typeof value === "number" && value === value >>> 0);
    case ScalarType.INT64:
      return integer((value) => typeof value === "bigint" && value === BigInt.asIntN(64, value));
    case ScalarType.UINT64:
      return integer((value) => typeof value === "bigint" && value === BigInt.asUintN(64, value));
    default:
      return leaveToLibrary;
  }
}

function leaveToLibrary(): never {
  throw UNUSUAL;
}
