/** A devnet in a process of its own, which outlives the sidecars. */
import csl from "@emurgo/cardano-serialization-lib-nodejs";
import { addressOf, keyOf } from "./keys.js";
import { startServer } from "./processes.js";

const CIP_20_LABEL = "674";
const FEE_LOVELACE = 200_000n;

export class Devnet {
  private constructor(readonly url: string) {}

  static async start(): Promise<Devnet> {
    const { readyLine } = await startServer(["devnet", "--http", "127.0.0.1:0", "--block-interval", "200ms"]);
    return new Devnet(`http://${/http=(\S+)/.exec(readyLine)?.[1]}`);
  }

  /** Reads a route of its Blockfrost API. */
  get<Reply>(route: string): Promise<Reply> {
    return this.#call(route);
  }

  control<Reply>(name: string, fields: object = {}): Promise<Reply> {
    return this.#call(`/devnet/${name}`, { method: "POST", body: JSON.stringify(fields) });
  }

  /** Somebody pays from a wallet of their own. Sideflow has no part in it. */
  async payFromOutside(payer: string, to: string, lovelace: bigint, message: string): Promise<void> {
    const coin = { address: addressOf(payer), lovelace: String(lovelace + FEE_LOVELACE) };
    const { txHash } = await this.control<{ txHash: string }>("fund", coin);
    const inputs = csl.TransactionInputs.new();
    inputs.add(csl.TransactionInput.new(csl.TransactionHash.from_hex(txHash), 0));
    const outputs = csl.TransactionOutputs.new();
    outputs.add(csl.TransactionOutput.new(csl.Address.from_bech32(to), csl.Value.new(numberOf(lovelace))));
    const metadata = csl.GeneralTransactionMetadata.new();
    const note = csl.encode_json_str_to_metadatum(JSON.stringify({ msg: [message] }), 0);
    metadata.insert(csl.BigNum.from_str(CIP_20_LABEL), note);
    const auxiliary = csl.AuxiliaryData.new();
    auxiliary.set_metadata(metadata);
    const body = csl.TransactionBody.new_tx_body(inputs, outputs, numberOf(FEE_LOVELACE));
    body.set_auxiliary_data_hash(csl.hash_auxiliary_data(auxiliary));
    const transaction = csl.FixedTransaction.new_from_body_bytes(body.to_bytes());
    transaction.set_auxiliary_data(auxiliary.to_bytes());
    transaction.sign_and_add_vkey_signature(keyOf(payer));
    const headers = { "content-type": "application/cbor" };
    await this.#call("/tx/submit", { method: "POST", headers, body: transaction.to_bytes() });
  }

  async #call<Reply>(route: string, request?: RequestInit): Promise<Reply> {
    const response = await fetch(this.url + route, request);
    if (!response.ok) throw new Error(`The devnet answered ${route} with ${await response.text()}`);
    return (await response.json()) as Reply;
  }
}

function numberOf(lovelace: bigint): csl.BigNum {
  return csl.BigNum.from_str(String(lovelace));
}
