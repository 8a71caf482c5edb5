/** Holds a statement to the chain, as an auditor would: through the Blockfrost API, and with none of Sideflow's code. */
import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import type { Devnet } from "./stage/devnet.js";

type Line = Record<"transaction" | "counterparty" | "amount" | "fee", string>;

interface Output {
  readonly address: string;
  readonly amount: readonly { readonly unit: string; readonly quantity: string }[];
}

/** Throws at the first difference, and otherwise gives the balance. The statement must go back to when the wallet was empty. */
export async function audit(devnet: Devnet, address: string, csv: string): Promise<bigint> {
  const lines = parse<Line>(csv, { columns: true });
  const history = await devnet.get<{ tx_hash: string }[]>(`/addresses/${address}/transactions`);
  const hashes = history.map(({ tx_hash }) => tx_hash);
  assert.deepEqual([...new Set(lines.map(({ transaction }) => transaction))], hashes);

  for (const hash of hashes) {
    const { inputs, outputs } = await devnet.get<Record<"inputs" | "outputs", Output[]>>(`/txs/${hash}/utxos`);
    const { fees } = await devnet.get<{ fees: string }>(`/txs/${hash}`);
    const payer = inputs[0]?.address;
    const [payments, fee] =
      payer === address
        ? [outputs.filter((to) => to.address !== address).map((to) => [to.address, -lovelaceIn(to)]), BigInt(fees)]
        : [outputs.filter((to) => to.address === address).map((to) => [payer, lovelaceIn(to)]), 0n];
    const stated = lines.filter(({ transaction }) => transaction === hash);
    assert.deepEqual(
      stated.map(({ counterparty, amount }) => [counterparty, BigInt(amount)]),
      payments,
    );
    assert.equal(sum(stated.map((line) => BigInt(line.fee))), fee);
  }

  const balance = sum((await devnet.get<Output[]>(`/addresses/${address}/utxos`)).map(lovelaceIn));
  assert.equal(sum(lines.map(({ amount, fee }) => BigInt(amount) - BigInt(fee))), balance);
  return balance;
}

function lovelaceIn({ amount }: Output): bigint {
  return BigInt(amount.find(({ unit }) => unit === "lovelace")?.quantity ?? 0);
}

function sum(quantities: readonly bigint[]): bigint {
  return quantities.reduce((total, quantity) => total + quantity, 0n);
}
