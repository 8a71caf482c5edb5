/** Bodies for the ledger's tests. An output is written `hash#index`, or as the hash alone if its index is 0. */
export const WALLET = "wallet";

export function utxo(name, address = WALLET) {
  const [txHash, index = "0"] = name.split("#");
  return { txHash, outputIndex: Number(index), address, amounts: [] };
}

export const nameOf = ({ txHash, outputIndex }) => (outputIndex === 0 ? txHash : `${txHash}#${outputIndex}`);

const utxos = (list) => list.map((one) => (typeof one === "string" ? utxo(one) : one));

/** It has a run of its own, and one output, at the wallet. */
export function body(
  hash,
  inputs,
  { outputs = [hash], collateral = [], reads = [], validToSlot = 1_000, ...rest } = {},
) {
  const transaction = {
    hash,
    inputs: utxos(inputs),
    outputs: utxos(outputs),
    collateral: utxos(collateral),
    referenceInputs: utxos(reads),
    validToSlot,
  };
  const place = { runId: `run-${hash}`, stepIndex: 0, network: "devnet", bodyRow: 1 };
  const following = { parents: [], fromHeight: 0, settlementDepth: 3 };
  return { hash, ...place, ...following, standing: "submitted", isCurrent: true, transaction, ...rest };
}

export const byHash = (...bodies) => new Map(bodies.map((one) => [one.hash, one]));

/** Blocks are ten slots apart. */
export const blockAt = (height) => ({ hash: `block-${height}`, height, slot: 10 * height });

export const includedAt = (height, more) => ({
  kind: "included",
  height,
  block: blockAt(height),
  valid: true,
  ...more,
});
