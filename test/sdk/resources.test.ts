import { RefusedError } from "@sideflow/sdk";
import { ResolvePurpose } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { scriptedHost } from "./support.js";

const at = (address) => ({ describe: () => ({ address }) });
const refusal = (reason) => ({
  case: "declined",
  value: { kind: { case: "refused", value: expect.stringContaining(reason) } },
});

describe("resources and resolvers", () => {
  it("are found by exact reference, or else by the longest pattern", async () => {
    const resources = { "account://*": at("any"), "account://shop/*": at("shop"), "account://shop/1": at("one") };
    const { ask } = await scriptedHost({ resources });
    const addressOf = async (ref) => (await ask("describe", { ref })).value.address;
    expect(await addressOf("account://shop/1")).toBe("one");
    expect(await addressOf("account://shop/12")).toBe("shop");
    expect(await addressOf("account://other")).toBe("any");
  });

  it("keep secrets and payloads apart", async () => {
    const { ask } = await scriptedHost({
      secrets: { "vault://*": (ref) => `of ${ref}` },
      payloads: { "blob://a": () => "84" },
    });
    const resolve = (purpose, ref) => ask("resolve", { purpose: ResolvePurpose[purpose], ref });
    expect(await resolve("SECRET", "vault://pin")).toEqual({ case: "resolved", value: "of vault://pin" });
    expect(await resolve("PAYLOAD", "blob://a")).toEqual({ case: "resolved", value: "84" });
    expect(await resolve("PAYLOAD", "vault://pin")).toMatchObject(refusal("no payload for vault://pin"));
  });

  it("refuse for good only with a RefusedError, or when they cannot sign at all", async () => {
    const failing = (error) => ({ ...at(""), sign: () => Promise.reject(error) });
    const { ask } = await scriptedHost({
      resources: {
        no: failing(new RefusedError("Over budget")),
        down: failing(new Error("Timed out")),
        script: at(""),
      },
    });
    expect(await ask("sign", { ref: "no" })).toMatchObject(refusal("Over budget"));
    expect(await ask("sign", { ref: "script" })).toMatchObject(refusal("does not sign"));
    expect(await ask("sign", { ref: "down" })).toMatchObject({ case: "thrown", value: { message: "Timed out" } });
  });
});

describe("a chain provider", () => {
  it("answers with the method that is named as the question is", async () => {
    class Provider {
      quantity = 2n ** 63n + 1n;
      async utxosAt(address) {
        return { utxos: [{ address, amounts: [{ unit: "lovelace", quantity: this.quantity }] }] };
      }
    }
    const { ask } = await scriptedHost({ chain: new Provider() });
    expect((await ask("chain", { request: { case: "utxosAt", value: "addr" } })).value.response).toMatchObject({
      case: "utxosAt",
      value: { utxos: [{ address: "addr", amounts: [{ quantity: 2n ** 63n + 1n }] }] },
    });
    expect(await ask("chain", { request: { case: "tip", value: {} } })).toMatchObject(refusal("does not answer tip"));
  });
});
