import { Code } from "@connectrpc/connect";
import type { Hex } from "../../core/chain/values.js";
import { ChainError, type SubmitOutcome } from "../../core/ports/chain.js";
import { isLedgerRefusal } from "../ledger-failures.js";
import { fromHex, toHex } from "../raw-cbor.js";
import { outcomeOfFault } from "../submit-fault.js";
import { type Client, StatusError } from "./client.js";
import { NativeTransaction } from "./native.js";

const TX_HASH_BYTES = 32;

/** The server's mempool: putting a transaction in, and seeing whether one is there. */
export class Mempool {
  #reading?: Promise<ReadonlySet<Hex>>;

  constructor(private readonly client: Client) {}

  /** Sends once: a second try could be refused because of the first, and would then pass for a rejection. */
  async submit(txCbor: Hex): Promise<SubmitOutcome> {
    const tx = { type: { case: "raw", value: fromHex(txCbor) } } as const;
    try {
      return await this.client.call("SubmitTx", async (options) => {
        const { ref } = await this.client.submit.submitTx({ tx }, options);
        if (ref.length !== TX_HASH_BYTES) throw new Error("it lacks the transaction's hash");
        return { kind: "accepted", txHash: toHex(ref) };
      });
    } catch (error) {
      if (error instanceof ChainError) return outcomeOf(error);
      throw error;
    } finally {
      // A read that is under way may have missed this transaction.
      this.#reading = undefined;
    }
  }

  /** The whole mempool comes in one reply, so those who ask at the same time share it. */
  async has(txHash: Hex): Promise<boolean> {
    this.#reading ??= this.#read().finally(() => (this.#reading = undefined));
    return (await this.#reading).has(txHash);
  }

  async #read(): Promise<ReadonlySet<Hex>> {
    try {
      return await this.client.call("ReadMempool", async (options) => {
        const { items } = await this.client.submit.readMempool({}, options);
        // Dingo leaves `ref` empty.
        return new Set(items.map(({ ref, nativeBytes }) => toHex(ref) || NativeTransaction.decode(nativeBytes).hash));
      });
    } catch (error) {
      // Dolos does not show its mempool.
      if (error instanceof StatusError && error.code === Code.Unimplemented) return new Set();
      throw error;
    }
  }
}

/** The protocol has no status for a ledger's refusal, so only the words can tell one from a fault of the server. */
function outcomeOf(error: ChainError): SubmitOutcome {
  if (!(error instanceof StatusError) || error.kind !== "network") return outcomeOfFault(error);
  const reason = error.message;
  if (error.code === Code.ResourceExhausted || error.said.includes("mempool full:")) return { kind: "busy", reason };
  return { kind: isLedgerRefusal(error.said) ? "rejected" : "unknown", reason };
}
