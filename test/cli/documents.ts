import { accountAddress } from "../../src/devnet/accounts.js";
import { node } from "../workflow/definition/build.js";

/** A workflow that passes through the given nodes in order. */
export function line(...between) {
  const nodes = [node("start", "start"), ...between, node("end", "end")];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `to-${id}`, source: nodes[index].id, target: id }));
  return { id: "line", name: "Line", nodes, edges };
}

export const APPROVAL = node("approve", "human-task", {
  title: "'Approve it'",
  outputs: [{ name: "approved", type: "boolean", required: true }],
});

export const SHOP = accountAddress("shop");

export const payment = (id, address, quantity, fields = {}) => ({
  id,
  transaction: {
    tx: {
      from_ref: "account://treasury",
      intents: [{ type: "payment", address, amounts: [{ unit: "lovelace", quantity }] }],
    },
    context: { signers: [{ ref: "account://treasury", scope: "payment" }] },
  },
  ...fields,
});

/** A TxFlow that pays the shop `lovelace`, by default 2 ada. */
export const txFlow = (spec = {}) => ({
  api_version: "txflow.cardano-client.dev/v1",
  kind: "TxFlow",
  metadata: { name: "pay" },
  spec: {
    parameters: { lovelace: { type: "integer", default: 2_000_000 } },
    execution: { confirmation: { min_confirmations: 1, check_interval: "10ms" } },
    steps: [payment("pay", SHOP, "${{ inputs.lovelace }}")],
    ...spec,
  },
});

export const LEGACY = `version: "1.0"
flow:
  id: old
  steps:
    - step:
        id: pay
        tx:
          from_ref: account://treasury
          intents: [{ type: payment, address: ${SHOP}, amounts: [{ unit: lovelace, quantity: "2000000" }] }]
        context:
          signers: [{ ref: "account://treasury", scope: payment }]
`;

/** The lovelace that each step of a result paid to an address. */
export const paidTo = (address, { steps }) =>
  steps
    .flatMap(({ producedUtxos }) => producedUtxos.filter((utxo) => utxo.address === address))
    .map(({ amounts }) => amounts[0].quantity);
