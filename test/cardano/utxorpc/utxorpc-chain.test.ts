import { setImmediate } from "node:timers/promises";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import { describe, expect, it } from "vitest";
import { UtxoRpcChain } from "../../../src/cardano/utxorpc/utxorpc-chain.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { DEVNET_PARAMETERS } from "../../../src/devnet/parameters.js";
import { chainSuite } from "../../support/chain-suite.js";
import { FakeClock } from "../../support/fake-clock.js";
import { ADA, plainAddress, rawTransaction } from "../../support/raw-transaction.js";
import { PASSES, scriptSpend } from "../../support/script-spend.js";
import { stubbed } from "../blockfrost/stub.js";
import { failing, HABITS, serve, start } from "./servers.js";

const [ALICE, SHOP] = [accountAddress("alice"), plainAddress("shop")];

for (const [name, habits] of Object.entries(HABITS)) {
  const reach = async (devnet) => {
    const server = await serve(devnet, habits);
    const chain = new UtxoRpcChain({ url: server.url }, new FakeClock());
    // The suite asks for the tip in the same instant that it makes a block, and a stream takes a moment to bring one.
    const streamedTip = chain.tip.bind(chain);
    chain.tip = async () => {
      for (; ; await setImmediate()) {
        const tip = await streamedTip();
        if (tip.hash === devnet.blocks.at(devnet.blocks.height).hash) return tip;
      }
    };
    return { chain, close: () => Promise.all([chain.close(), server.close()]) };
  };
  chainSuite(`UTxO RPC, as ${name} serves it`, reach, { lacks: ["scriptIndex"] });
}

describe("a submit", () => {
  const INVALID = "failed to add tx to mempool: validate transaction: conway utxo validation rule";
  it.each([
    ["rejected", Code.InvalidArgument, "ConwayUtxowFailure (UtxoFailure (FeeTooSmallUTxO 1 2))"],
    ["rejected", Code.Unknown, `${INVALID} 15: transaction: missing vkey witness for input`],
    ["unknown", Code.Unknown, `${INVALID} 29: bad input(s): ab#0\n${INVALID} 31: value not conserved: consumed 0`],
    ["unknown", Code.Unknown, `${INVALID} 4: database is locked`],
    ["unknown", Code.InvalidArgument, "could not process tx: something new"],
    ["unknown", Code.InvalidArgument, "ConwayUtxowFailure (UtxoFailure (BadInputsUTxO ab))"],
    ["unknown", Code.Unavailable, "upstream connect error"],
    ["unknown", Code.DeadlineExceeded, ""],
    ["busy", Code.ResourceExhausted, "too many requests"],
    ["busy", Code.Unauthenticated, "no key"],
  ])("is %s after status %i, %j", async (kind, code, message) => {
    const { chain, calls } = await start([failing("submitTx", message, code)]);
    expect(await chain.submit("80")).toMatchObject({ kind, reason: expect.stringContaining(message) });
    expect(calls).toEqual(["submitTx"]);
  });

  it("is unknown if the reply has no hash", async () => {
    const { chain } = await start([() => ({ submitTx: () => ({}) })]);
    expect(await chain.submit("80")).toEqual({ kind: "unknown", reason: expect.stringContaining("lacks") });
  });
});

describe("a call", () => {
  const never = () => new Promise(() => {});

  it("ends at its deadline, which leaves a submit unknown", async () => {
    const { chain, calls, clock } = await start([() => ({ readParams: never, submitTx: never })], {
      requestTimeoutMs: 500,
    });
    const outcomes = Promise.all([chain.parameters().catch((error) => error), chain.submit("80")]);
    await expect.poll(() => calls.length).toBe(2);
    await clock.advance(500);
    expect(await outcomes).toMatchObject([{ kind: "timeout", message: /ReadParams/ }, { kind: "unknown" }]);
  });

  it("fails when the client is closed, or the server is", async () => {
    const { chain, connect, server } = await start([() => ({ readParams: never })]);
    const underWay = chain.parameters();
    chain.close();
    await expect(underWay).rejects.toMatchObject({ kind: "network", message: "The UTxO RPC client is closed" });
    await expect(chain.tip()).rejects.toMatchObject({ kind: "network" });
    const other = connect();
    await other.tip();
    await server.close();
    await expect(other.utxosAt(ALICE)).rejects.toMatchObject({ kind: "network" });
  });

  it("fails, and does not end the process, where the server speaks another protocol", async () => {
    const { url } = await stubbed(() => [200, {}]);
    const chain = new UtxoRpcChain({ url: url.replace("http", "utxorpc") }, new FakeClock());
    // Each call lets go of the connection before it, which has yet to report its error.
    for (let calls = 0; calls < 3; calls++) await expect(chain.tip()).rejects.toMatchObject({ kind: "network" });
    chain.close();
  });

  it("carries the headers, whose values no error repeats", async () => {
    const readTip = (_, { requestHeader }) => {
      throw new ConnectError(`${requestHeader.get("api-key")} is no key`, Code.PermissionDenied);
    };
    const { chain } = await start([() => ({ readTip })], { headers: { "api-key": "hunter2" } });
    const message = "The UTxO RPC call ReadTip failed (PermissionDenied): [header] is no key";
    await expect(chain.tip()).rejects.toMatchObject({ kind: "denied", message });
  });
});

describe("outputs and transactions", () => {
  it("come from their own bytes, whatever the parsed copy holds", async () => {
    // The field is an output's datum, with a payload that no parser would take.
    const garbled = {
      $unknown: [
        { no: 4, wireType: WireType.LengthDelimited, data: new BinaryWriter().bytes(Uint8Array.of(0xff)).finish() },
      ],
    };
    const parsedState = {
      case: "cardano",
      value: { $typeName: "utxorpc.v1alpha.query.utxorpc_v1alpha_cardano_TxOutput", ...garbled },
    };
    const searchUtxos = (own) => (request) => ({
      items: own.searchUtxos(request).items.map((item) => ({ ...item, parsedState })),
    });
    const { devnet, chain } = await start([(own) => ({ searchUtxos: searchUtxos(own) })]);
    const utxo = devnet.fund(SHOP, ADA);
    expect(await chain.utxosAt(SHOP)).toEqual([utxo]);
  });

  it("are not taken to be missing when the server fails, or sends no bytes", async () => {
    const noBytes = () => ({ searchUtxos: () => ({ items: [{ txoRef: {} }] }) });
    const faults = ["readUtxos", "readTx"].map((method) => failing(method, "disk I/O error", Code.Unknown));
    const { chain } = await start([noBytes, ...faults]);
    const ref = { txHash: "ab".repeat(32), outputIndex: 0 };
    await expect(chain.utxosByRef([ref])).rejects.toThrow(/disk I\/O error/);
    await expect(chain.observe(ref.txHash)).rejects.toThrow(/disk I\/O error/);
    await expect(chain.utxosAt(SHOP)).rejects.toThrow(/SearchUtxos is malformed/);
  });

  it("are not read for ever from pages that repeat", async () => {
    const { chain } = await start([() => ({ searchUtxos: () => ({ nextToken: "again" }) })]);
    await expect(chain.utxosAt(SHOP)).rejects.toThrow(/circle/);
  });

  it("are found in the latest blocks ahead of the index, once absence counts as proof", async () => {
    const { devnet, chain } = await start([], { authoritativeAbsence: true });
    const tx = rawTransaction({ inputs: await chain.utxosAt(ALICE) });
    devnet.lagIndex(5);
    await chain.submit(tx.cbor);
    const block = devnet.makeBlocks();
    devnet.makeBlocks(2);
    expect((await chain.info()).authoritativeAbsence).toBe(true);
    expect(await chain.observe(tx.hash)).toEqual({ kind: "inBlock", block, valid: true });
    expect(await chain.observe("ab".repeat(32))).toEqual({ kind: "absent" });
  });

  it("are absent until a block has them, where the server does not show its mempool", async () => {
    const { devnet, chain } = await start([failing("readMempool", "not yet available", Code.Unimplemented)]);
    const tx = rawTransaction({ inputs: await chain.utxosAt(ALICE) });
    await chain.submit(tx.cbor);
    expect(await chain.observe(tx.hash)).toEqual({ kind: "absent" });
    devnet.makeBlocks();
    expect((await chain.observe(tx.hash)).kind).toBe("inBlock");
  });
});

const changed = (change) => (own) => ({
  async readParams() {
    const reply = await own.readParams();
    change(reply.values.params.value);
    return reply;
  },
});

describe("parameters", () => {
  it("that Dingo misplaces or leaves out are mended, and named once", async () => {
    const { chain, warnings } = await start([
      changed((given) => {
        given.costModels = { plutusV1: given.costModels.plutusV2, plutusV2: given.costModels.plutusV3 };
        for (const name of ["drepDeposit", "governanceActionDeposit", "minFeeScriptRefCostPerByte"]) delete given[name];
      }),
    ]);
    const { plutusV1: _, ...costModels } = DEVNET_PARAMETERS.costModels;
    await chain.parameters();
    expect(await chain.parameters()).toEqual({ ...DEVNET_PARAMETERS, protocolVersion: 10, costModels });
    const named = /drep_deposit.*governance_action_deposit.*min_fee_script_ref_cost_per_byte.*moved back.*Plutus V1/;
    expect(warnings).toMatchObject([{ fields: expect.stringMatching(named) }]);
    expect(chain.repairs.join("; ")).toBe(warnings[0].fields);
  });

  it("are refused by name if a transaction could not be priced with them", async () => {
    const { chain } = await start([
      changed((given) => {
        given.minFeeConstant = { bigInt: { case: "int", value: -1n } };
        given.maxTxSize = 0n;
        given.prices.steps.denominator = 0;
      }),
    ]);
    const message = "The UTxO RPC server's ReadParams has no usable min_fee_constant, max_tx_size, prices.steps";
    await expect(chain.parameters()).rejects.toMatchObject({ kind: "denied", message });
  });
});

describe("slot times", () => {
  const eras = (time) => () => ({
    readEraSummary: () => ({
      summary: {
        case: "cardano",
        value: { summaries: [{ start: {} }, { start: { time: BigInt(time), slot: 500n } }] },
      },
    }),
  });

  it("are counted from the current era's start, and the safe zone comes from the genesis", async () => {
    const zeroMs = new FakeClock().nowMs();
    const { chain } = await start([eras(zeroMs + 500_000)]);
    expect(await chain.info()).toMatchObject({ slotLengthMs: 1_000, slotZeroMs: zeroMs, safeZoneSlots: 129_600 });
  });

  it("are not used if they do not fit the tip", async () => {
    const { devnet, chain } = await start([eras(500_000)]);
    const tx = scriptSpend(devnet, PASSES.plutusV3);
    expect((await chain.info()).slotZeroMs).toBeUndefined();
    await expect(chain.evaluate(tx.cbor, [tx.locked, tx.collateral])).rejects.toThrow(/slot times do not agree/);
  });
});

describe("on a chain that is newer than Scalus, scripts are priced", () => {
  async function price(value) {
    const { devnet, chain } = await start([
      changed((given) => Object.assign(given.protocolVersion, { major: 11 })),
      () => ({ evalTx: () => ({ report: { chain: { case: "cardano", value } } }) }),
    ]);
    const tx = scriptSpend(devnet, PASSES.plutusV3);
    return (await chain.evaluate(tx.cbor, [tx.locked, tx.collateral])).costs;
  }
  const costing = (memory, steps) => [{ purpose: "spend", index: 0, units: { memory, steps } }];

  it("by the server", async () => {
    expect(await price({ redeemers: [{ purpose: 1, exUnits: { memory: 7n, steps: 9n } }] })).toEqual(costing(7n, 9n));
  });

  it.each([{ errors: [{ msg: "utxo not found" }] }, {}, { redeemers: [{ purpose: 1 }] }])(
    "with a margin when it answers %j",
    async (value) => {
      expect(await price(value)).toEqual(costing(600n, 76_920n));
    },
  );
});
