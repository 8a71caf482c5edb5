import { readFileSync } from "node:fs";
import { blake2b } from "@noble/hashes/blake2.js";
import { createSigner, RefusedError } from "@sideflow/sdk";
import { KeyScope } from "@sideflow/sdk/v1";
import { describe, expect, it, vi } from "vitest";

const { bodies, unreadable } = JSON.parse(readFileSync(new URL("vectors/bodies.json", import.meta.url), "utf8"));
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const asInVectors = (body) =>
  JSON.parse(JSON.stringify(body, (_, item) => (typeof item === "bigint" ? `${item}` : item)));

/** Gives the hash that the key was asked to sign. */
async function sign(bodyHex, options) {
  const bodyCbor = Buffer.from(bodyHex, "hex");
  const payment = { publicKey: new Uint8Array(32), sign: (txHash) => txHash };
  const request = {
    scopes: [KeyScope.PAYMENT],
    stepId: "pay",
    bodyCbor,
    txHash: hex(blake2b(bodyCbor, { dkLen: 32 })),
  };
  const signer = createSigner({ network: "testnet", keys: { payment }, ...options });
  const [{ signature }] = await signer.sign(request, new AbortController());
  return hex(signature);
}

describe("a signer's hook", () => {
  it.each(bodies)("sees $name", async ({ bodyCbor, txHash, address, ownAddresses, body }) => {
    const approve = vi.fn(() => true);
    expect(await sign(bodyCbor, { address, ownAddresses, approve })).toBe(txHash);
    const [request] = approve.mock.lastCall;
    expect(asInVectors(request.body)).toEqual(body);
    expect(request).toMatchObject({ stepId: "pay", txHash });
  });

  it.each(unreadable)("is not asked about a body with $name, which is refused", async ({ bodyCbor }) => {
    const error = await sign(bodyCbor, { approve: () => expect.unreachable() }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RefusedError);
    expect(error.message).toContain("cannot read transaction");
  });

  it("is not asked about a body whose address is longer than any real one", async () => {
    const bodyCbor = `a30080018182590101${"82".repeat(257)}010201`;
    const error = await sign(bodyCbor, { approve: () => true }).catch((thrown) => thrown);
    expect(error.message).toContain("an address is too long");
  });

  it("cannot change what is signed", async () => {
    const [{ bodyCbor, txHash }] = bodies;
    const approve = (request) => request.bodyCbor.fill(0).length > 0;
    expect(await sign(bodyCbor, { approve })).toBe(txHash);
  });

  it("refuses a mistyped own address", async () => {
    const [{ bodyCbor, address }] = bodies;
    await expect(sign(bodyCbor, { ownAddresses: [address.slice(0, -1)] })).rejects.toThrow("ownAddresses[0] is not");
  });
});
