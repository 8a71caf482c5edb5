import { LOVELACE } from "../../src/core/chain/values.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import type { Item } from "../../src/payout/item.js";
import { PAYMENT_ACTION_TYPE } from "../../src/workflow/definition/definition.js";
import { TREASURY } from "../chain/ledger.js";
import { ADA } from "../chain/network.js";
import type { Random } from "../world/random.js";
import type { GeneratedWorkflow } from "./workflow.js";

const CLAIMANTS = Array.from({ length: 3 }, (_, index) => accountAddress(`claimant-${index}`));
const LOVELACE_EACH = 3n * ADA;

/** A workflow for one run. Its nodes pay through the queue, in turn or side by side, each to an address of its own. */
export function generateRefunds(random: Random, name: string): GeneratedWorkflow & { readonly items: readonly Item[] } {
  const amounts = [{ unit: LOVELACE, quantity: LOVELACE_EACH }];
  const items = CLAIMANTS.slice(0, random.between(1, CLAIMANTS.length)).map((address, index) => ({
    id: `n${index + 2}`,
    address,
    amounts,
  }));
  const paymentOf = ({ address }: Item): object => ({
    actionType: PAYMENT_ACTION_TYPE,
    inputs: { from: `'${TREASURY.ref}'`, to: `'${address}'`, lovelace: String(LOVELACE_EACH) },
    outputs: [],
    retry: random.maybe(0.6, { maxAttempts: random.between(2, 3), delay: `PT${random.between(0, 3)}S` }),
    sideflow: random.maybe(0.4, { timeout: `PT${random.between(1, 20)}S` }),
  });
  const nodes = [
    { id: "start", type: "start", config: { inputs: [] } },
    { id: "n0", type: "wait", config: { duration: `PT${random.between(0, 2)}S` } },
    ...items.map((item) => ({ id: item.id, type: "action", config: paymentOf(item) })),
    { id: "n1", type: "wait", config: { duration: "PT0S" } },
    { id: "end", type: "end" },
  ].map((node) => ({ name: node.id, ...node }));
  const ids = items.map(({ id }) => id);
  const ways = (random.chance(0.5) ? [ids] : ids.map((id) => [id])).map((way) => ["n0", ...way, "n1"]);
  const edges = [["start", "n0"], ...ways, ["n1", "end"]]
    .flatMap((way, priority) => way.slice(1).map((target, at) => ({ source: way[at], target, priority })))
    .map((edge, index) => ({ id: `e${index}`, ...edge }));
  return {
    name,
    items,
    receivers: new Map(),
    hasChild: true,
    document: JSON.stringify({ id: name, name, nodes, edges }),
  };
}
