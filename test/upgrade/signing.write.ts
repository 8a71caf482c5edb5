/** Writes a store whose executions have some of their signatures, and wait for the others. */
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { inline } from "../api/support.js";
import { ADA, flow, payment, step } from "../runtime/execution/world.js";
import { never } from "../runtime/workflow/support.js";
import { scriptOf, TWO_OF_THREE, VAULT_ADDRESS } from "../support/vault.js";
import { fundSigners, HALF_SIGNED } from "./signing.js";
import { stillChain } from "./still-chain.js";
import { writeScene } from "./stores.js";

const FROM_VAULT = {
  from: VAULT_ADDRESS,
  scripts: [{ type: "native_script", script_hex: scriptOf(TWO_OF_THREE).cbor }],
};

function documentOf(id, names) {
  const signers = names.map((name) => ({ ref: `account://${name}` }));
  const [tx, context] =
    id === "plain-keys"
      ? [{ from: accountAddress("payer") }, { fee_payer_ref: "account://sponsor" }]
      : [FROM_VAULT, {}];
  const intents = [payment(`to-${id}`, 5 * ADA)];
  const confirmation = { min_confirmations: 1, check_interval: "100ms", timeout: "1h" };
  return flow([step("pay", undefined, { ...tx, intents }, {}, { ...context, signers })], { confirmation });
}

writeScene("signing", async (storePath) => {
  const { clock, devnet, serve } = stillChain();
  await fundSigners({ devnet });
  const hashes = new Map();
  function sign(request) {
    const { signers, stuckAt } = HALF_SIGNED[request.runId];
    if (signers.indexOf(request.ref.replace("account://", "")) < stuckAt) return devnetSigner.sign(request);
    hashes.set(request.runId, request.txHash);
    return never();
  }
  const sidecar = await serve(storePath, { ...devnetSigner, sign });
  for (const [executionId, { signers }] of Object.entries(HALF_SIGNED)) {
    await sidecar.txflows.startTxFlow({ flow: inline(documentOf(executionId, signers)), executionId });
    while (!hashes.has(executionId)) await sidecar.runs.getRun({ runId: executionId }).then(() => clock.advance(10));
  }
  return { sidecar, facts: { stoppedAtMs: clock.nowMs(), hashes: [...hashes.values()] } };
});
