/**
 * Decodes messages to the same values as protobuf-es, without its reflection, in a fraction of the time. A message that
 * is malformed or has anything rare in it, such as an unknown field, is left to the library.
 */
import {
  create,
  type DescField,
  type DescMessage,
  fromBinary,
  type MessageShape,
  ScalarType,
} from "@bufbuild/protobuf";
import { WireType } from "@bufbuild/protobuf/wire";
import { isWrapperDesc } from "@bufbuild/protobuf/wkt";
import { UNUSUAL, WireReader } from "./wire-reader.js";

type Fields = Record<string, unknown>;
type Read<Value = unknown> = (reader: WireReader) => Value;
type ReadInto = (reader: WireReader, message: Fields) => void;

const MAX_DEPTH = 32;
const [MAP_KEY_TAG, MAP_VALUE_TAG] = [1, 2].map((number) => tagOf(number, WireType.LengthDelimited));

const readers = new Map<DescMessage, Read<Fields>>();

export function decodeMessage<Schema extends DescMessage>(schema: Schema, bytes: Uint8Array): MessageShape<Schema> {
  try {
    return readerOf(schema)(new WireReader(bytes)) as MessageShape<Schema>;
  } catch {
    return fromBinary(schema, bytes);
  }
}

function readerOf(schema: DescMessage): Read<Fields> {
  let read = readers.get(schema);
  if (!read) {
    read = messageReader(schema);
    readers.set(schema, read);
  }
  return read;
}

function messageReader(schema: DescMessage): Read<Fields> {
  const defaults = Object.entries(create(schema)).map(([name, value]) => ({ name, make: makerOf(value) }));
  const byTag: (ReadInto | undefined)[] = [];
  for (const field of schema.fields) {
    const isDelimited = field.message || field.fieldKind === "map" || isTextOrBytes(field.scalar);
    byTag[tagOf(field.number, isDelimited ? WireType.LengthDelimited : WireType.Varint)] = fieldReader(field);
  }
  return (reader) => {
    const message: Fields = {};
    for (const { name, make } of defaults) message[name] = make();
    while (reader.at < reader.end) {
      const read = byTag[reader.integer()];
      if (!read) throw UNUSUAL;
      read(reader, message);
    }
    return message;
  };
}

/** Each message needs lists, maps and choices of its own. */
function makerOf(empty: unknown): () => unknown {
  if (typeof empty !== "object" || empty === null || empty instanceof Uint8Array) return () => empty;
  if (Array.isArray(empty)) return () => [];
  return "case" in empty ? () => ({ case: undefined }) : () => ({});
}

function fieldReader(field: DescField): ReadInto | undefined {
  if (field.fieldKind === "map") return mapReader(field);
  const read = valueReader(field);
  if (!read) return undefined;
  const { localName, oneof, fieldKind } = field;
  if (fieldKind === "list") return (reader, message) => void (message[localName] as unknown[]).push(read(reader));
  // A message that comes twice has to be merged.
  if (oneof) {
    return (reader, message) => {
      if ((message[oneof.localName] as { case?: string }).case) throw UNUSUAL;
      message[oneof.localName] = { case: localName, value: read(reader) };
    };
  }
  return (reader, message) => {
    if (fieldKind === "message" && message[localName]) throw UNUSUAL;
    message[localName] = read(reader);
  };
}

function mapReader({ localName, mapKey, scalar }: DescField & { fieldKind: "map" }): ReadInto | undefined {
  if (mapKey !== ScalarType.STRING || scalar !== ScalarType.STRING) return undefined;
  return (reader, message) => {
    const end = reader.valueEnd();
    const key = reader.integer() === MAP_KEY_TAG ? reader.text() : undefined;
    const value = reader.integer() === MAP_VALUE_TAG ? reader.text() : undefined;
    if (key === undefined || key === "__proto__" || value === undefined || reader.at !== end) throw UNUSUAL;
    (message[localName] as Fields)[key] = value;
  };
}

function valueReader(field: DescField): Read | undefined {
  if (field.message) return isWrapperDesc(field.message) ? undefined : nestedReader(field.message);
  switch (field.enum ? ScalarType.INT32 : field.scalar) {
    case ScalarType.STRING:
      return (reader) => reader.text();
    case ScalarType.BYTES:
      return (reader) => reader.bytes();
    case ScalarType.BOOL:
      return (reader) => reader.integer() !== 0;
    case ScalarType.INT32:
      return (reader) => reader.integer() | 0;
    case ScalarType.UINT32:
      return (reader) => reader.integer() >>> 0;
    case ScalarType.INT64:
    case ScalarType.UINT64:
      return (reader) => BigInt(reader.integer());
    default:
      return undefined;
  }
}

function nestedReader(schema: DescMessage): Read {
  // It is looked up on first use, because a message may contain its own kind.
  let read: Read | undefined;
  return (reader) => {
    const outerEnd = reader.end;
    reader.end = reader.valueEnd();
    if (++reader.depth > MAX_DEPTH) throw UNUSUAL;
    read ??= readerOf(schema);
    const message = read(reader);
    reader.depth--;
    reader.end = outerEnd;
    return message;
  };
}

function isTextOrBytes(scalar: ScalarType | undefined): boolean {
  return scalar === ScalarType.STRING || scalar === ScalarType.BYTES;
}

function tagOf(number: number, type: WireType): number {
  return number * 8 + type;
}
