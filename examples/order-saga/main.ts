/** Places one order, and serves it until it ends. Usage: node main.js ORDER_ID CARD [ADDRESS] */
import { connect } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { attachShop, placeOrder } from "./shop.js";

const [runId = "order-1", card = "good", address] = process.argv.slice(2);
const sideflow = connect(address);
const host = attachShop(sideflow, console.log);
await placeOrder(sideflow, runId, card);
const { run } = await sideflow.runs.awaitRun({ runId });
console.log(`Order ${runId} is ${RunState[run?.state ?? RunState.UNSPECIFIED]}`);
await host.close();
sideflow.close();
