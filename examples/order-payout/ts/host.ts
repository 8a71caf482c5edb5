/** Checks orders and signs their payments. Usage: node host.js ADDRESS KEY_FOLDER */
import { type Action, attach, completed, connect } from "@sideflow/sdk";
import { loadSigner } from "./keys.js";

const MIN_LOVELACE = 2_000_000;
const MAX_LOVELACE = 500_000_000;

const [address, keyFolder = "keys"] = process.argv.slice(2);
const treasury = await loadSigner(keyFolder, "treasury");
const staging = await loadSigner(keyFolder, "staging");

const host = attach(connect(address), {
  name: "order-payout",
  executors: {
    // An action may be delivered again. One that changes something should pass `idempotencyKey` along.
    "check-order": ({ inputs }: Action<{ orderId: string; lovelace: number }>) => {
      const payable = inputs.lovelace >= MIN_LOVELACE && inputs.lovelace <= MAX_LOVELACE;
      console.log(`Order ${inputs.orderId} is ${payable ? "payable" : "outside the limits"}`);
      return completed({ payable, staging: staging.address });
    },
  },
  resources: { "account://treasury": treasury, "account://staging": staging },
});

await host.id();
process.once("SIGTERM", () => host.close());
console.log(`Attached. The treasury is ${treasury.address}`);
await host.closed;
