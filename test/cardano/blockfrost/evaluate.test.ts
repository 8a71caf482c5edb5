import { describe, expect, it } from "vitest";
import { genesisReply, parametersReply } from "../../../src/devnet/http/network-replies.js";
import { expectsRedeemer } from "../../support/validators.js";
import { attach, int, planOf, rewardAddress, Workbench } from "../builder/workbench.js";
import { failure, routes, stubbed, TIP } from "./stub.js";

const PATH = "/utils/txs/evaluate/utxos";
const script = expectsRedeemer(5);
const account = { kind: "script", hash: script.hash };
const withdrawal = { type: "stake_withdrawal", rewardAddress: rewardAddress(account), lovelace: 0n, redeemer: int(5) };

const ogmios = (result) => [200, { type: "jsonwsp/response", methodname: "EvaluateTx", result }];

/** Lands a script's withdrawal that is priced through a server whose evaluator gives `reply`. */
async function priced(protocolVersion, reply) {
  const bench = new Workbench(100);
  const { timing, seed } = bench.devnet;
  seed.stakeAccount(account);
  const read = routes({
    "/genesis": genesisReply(timing),
    "/blocks/latest": { ...TIP, time: timing.zeroTimeMs / 1_000 + TIP.slot },
    "/epochs/latest/parameters": { ...parametersReply(0), protocol_major_ver: protocolVersion },
  });
  const { chain, requests, skipWaits } = await stubbed((path) => (path === PATH ? reply : read(path)));
  skipWaits();
  const ledger = { evaluate: (txCbor, utxos) => chain.evaluate(txCbor, utxos) };
  const { witnesses, unsignedCbor } = await bench.run(planOf([withdrawal, attach(script)]), { ledger });
  return { budget: witnesses[5]["3,0"][1], unsignedCbor, asked: requests.filter(({ path }) => path === PATH) };
}

describe("pricing scripts through Blockfrost", () => {
  it.each(["withdrawal", "withdraw"])("takes the server's costs at protocol 11, under the name %s", async (name) => {
    const reply = ogmios({ EvaluationResult: { [`${name}:0`]: { memory: 900_000, steps: 700_000_000 } } });
    const { budget, asked, unsignedCbor } = await priced(11, reply);
    expect(budget).toEqual([900_000, 700_000_000]);
    const { headers, body } = asked.at(-1);
    expect([headers["content-type"], JSON.parse(Buffer.from(body, "hex"))]).toEqual([
      "application/json",
      { cbor: unsignedCbor, additionalUtxoSet: [] },
    ]);
  });

  it("asks nothing at protocol 10, and at 11 adds a fifth to that if the server gives no costs", async () => {
    const exact = await priced(10);
    expect(exact.asked).toEqual([]);
    for (const reply of [
      failure(404),
      failure(400, "Invalid path."),
      failure(500),
      ogmios({ EvaluationFailure: { ScriptFailures: {} } }),
    ])
      expect((await priced(11, reply)).budget).toEqual(exact.budget.map((units) => Math.floor((units * 6) / 5)));
  });
});
