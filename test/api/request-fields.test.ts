import { create, toBinary, toJsonString } from "@bufbuild/protobuf";
import { describe, expect, it } from "vitest";
import { AddPayoutItemsRequestSchema as Schema } from "../../gen/ts/sideflow/v1/payout_pb.js";
import { checkBinaryFields, checkJsonFields } from "../../src/api/request-fields.js";
import { LIMITS } from "../../src/core/limits.js";

const TOO_MANY = `limit of ${LIMITS.requestFields}`;
const repeated = (bytes, sizeBytes) => Buffer.concat(Array(Math.floor(sizeBytes / bytes.length)).fill(bytes));

describe("the fields of a request", () => {
  it("are within the limit for a full message of the smallest assets", () => {
    const amounts = Array(1_000).fill({ unit: "a".repeat(56), quantity: 1n });
    const request = create(Schema, { items: [{ id: "i", amounts }] });
    checkBinaryFields(Schema, repeated(toBinary(Schema, request), LIMITS.rpcMessageBytes));
    checkJsonFields(repeated(Buffer.from(toJsonString(Schema, request)), LIMITS.rpcMessageBytes));
  });

  it("are counted inside nested messages, and when they are unknown", () => {
    const item = toBinary(Schema, create(Schema, { items: [{ amounts: Array(1_000).fill({}) }] }));
    expect(() => checkBinaryFields(Schema, repeated(item, 1_000_000))).toThrow(TOO_MANY);
    expect(() => checkBinaryFields(Schema, Buffer.alloc(1_000_000, Buffer.from([15 << 3, 0])))).toThrow(TOO_MANY);
  });

  it("are not counted in the text of a JSON string", () => {
    const contextJson = `["\\\\",${"{},".repeat(500_000)}1]`;
    checkJsonFields(Buffer.from(JSON.stringify({ contextJson })));
    expect(() => checkJsonFields(Buffer.from(contextJson))).toThrow(TOO_MANY);
  });
});
