import { describe, expect, it } from "vitest";
import { compiled, found, oneStep, planned, TRANSACTION } from "../document/flows.js";

const FROM = `${TRANSACTION}.tx.from_ref`;
const faultsOf = (from_ref, options, spec) => found(compiled(oneStep({ tx: { from_ref } }, spec), options));

const EVERY_USE = oneStep({
  tx: {
    from_ref: "account://z",
    intents: [{ type: "minting", policy_ref: "policy://p", assets: [{ name: "A", value: 1 }] }],
    scripts: [{ type: "native_script", script_ref: "script://s/v1" }],
  },
  context: { fee_payer_ref: "wallet://a", collateral_payer_ref: "wallet://b", signers: [{ ref: "account://k" }] },
});

const NEEDS = {
  "account://z": "SPEND",
  "policy://p": "MINT",
  "script://s/v1": "SCRIPT",
  "wallet://a": "SPEND",
  "wallet://b": "SPEND",
  "account://k": "SIGN",
};

describe("resource references", () => {
  it("are put in normal form, in the plan and in the catalog", () => {
    const catalog = [{ ref: "Wallet://Ops/a?v=2", capabilities: ["SPEND"] }];
    const [step] = planned(oneStep({ tx: { from_ref: "WALLET://me@Ops:80/a?b#c" } }), { catalog }).steps;
    expect(step.transaction.sender).toEqual({ ref: "wallet://Ops/a" });
    expect(step.resources).toEqual(["wallet://Ops/a"]);
  });

  it.each(["://x", "account://", "account:///x", "account://a b", "1a://x"])("refuse %j", (ref) => {
    expect(faultsOf(ref)).toEqual([`RESOURCE_REF_INVALID ${FROM}`]);
  });

  it.each([
    ["account://shop", ["account://shop", "account://shop/till"], ["account://shopper", "account://shop.eu/till"]],
    ["account://shop/eu", ["account://shop/eu/1"], ["account://shop", "account://shop/europe"]],
    ["account://shop/", ["account://shop/till"], ["account://shopper", "account://shop/../bank"]],
    ["account://", ["account://any/thing"], ["accounts://any"]],
    ["shop", ["shop"], ["shopper", "shop://till"]],
  ])("fall under the prefix %s by whole segments only", (prefix, allowed, refused) => {
    const policy = { allowedResourcePrefixes: [prefix] };
    for (const ref of allowed) expect(faultsOf(ref, { policy }), ref).toEqual([]);
    for (const ref of refused) expect(faultsOf(ref, { policy }), ref).toEqual([`RESOURCE_UNAUTHORIZED ${FROM}`]);
  });

  it("are judged by prefix first, on the normal form", () => {
    const policy = { allowedResourcePrefixes: ["account://ops"] };
    expect(faultsOf("ACCOUNT://ops/2", { policy })).toEqual([]);
    expect(faultsOf("account://ops@other", { policy, catalog: [] })).toEqual([`RESOURCE_UNAUTHORIZED ${FROM}`]);
  });

  it("are all missing from an empty catalog, and not looked up without one", () => {
    expect(faultsOf("account://a", { catalog: [] })).toEqual([`RESOURCE_MISSING ${FROM}`]);
    expect(faultsOf("account://a", {})).toEqual([]);
  });

  it("cannot avoid the operator's lists by leaving out the scheme", () => {
    expect(faultsOf("treasury", {})).toEqual([]);
    expect(faultsOf("treasury", { catalog: [] })).toEqual([`RESOURCE_MISSING ${FROM}`]);
    const policy = { allowedResourcePrefixes: ["account://"] };
    expect(faultsOf("treasury", { policy })).toEqual([`RESOURCE_UNAUTHORIZED ${FROM}`]);
  });

  it("must be of the flow's network if both are known", () => {
    const catalog = [{ ref: "account://a", network: "mainnet", capabilities: [] }];
    const lacking = `RESOURCE_CAPABILITY ${FROM}`;
    expect(faultsOf("account://a", { catalog }, { network: "preview" })).toEqual([`RESOURCE_NETWORK ${FROM}`, lacking]);
    expect(faultsOf("account://a", { catalog }, { network: "mainnet" })).toEqual([lacking]);
    expect(faultsOf("account://a", { catalog })).toEqual([lacking]);
  });

  it("each need the one capability that fits their use", () => {
    const catalogWith = (holds) =>
      Object.entries(NEEDS).map(([ref, needed]) => ({
        ref,
        capabilities: ["SPEND", "SIGN", "MINT", "SCRIPT"].filter((each) => (each === needed) === holds),
      }));
    expect(planned(EVERY_USE, { catalog: catalogWith(true) }).steps[0].resources).toEqual(Object.keys(NEEDS));
    const { diagnostics } = compiled(EVERY_USE, { catalog: catalogWith(false) });
    expect(diagnostics.map(({ code }) => code)).toEqual(Array(6).fill("TXFLOW_RESOURCE_CAPABILITY"));
  });

  it("give the sorted identities of those that are spent from", () => {
    const catalog = Object.entries(NEEDS).map(([ref, needed]) => ({
      ref,
      capabilities: [needed, "SPEND"],
      spendingIdentity: ref.startsWith("wallet") ? "shared" : `the ${ref}`,
    }));
    expect(planned(EVERY_USE, { catalog }).spendingIdentities).toEqual(["shared", "the account://z"]);
    expect(planned(EVERY_USE).spendingIdentities).toEqual([]);
  });

  it("are not looked for in metadata", () => {
    const metadata = { 1: { ref: "https://example.org", flow_output: "x" } };
    expect(
      planned(oneStep({ tx: { intents: [{ type: "metadata", metadata }] } }), { catalog: [] }).steps[0].resources,
    ).toEqual([]);
  });
});
