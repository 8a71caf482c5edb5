/** Posts a transaction to Blockfrost or to a cardano-submit-api, and reads the outcome from the reply. */
import type { Hex } from "../../core/chain/values.js";
import { ChainError, type SubmitOutcome } from "../../core/ports/chain.js";
import { isLedgerRefusal } from "../ledger-failures.js";
import { outcomeOfFault } from "../submit-fault.js";
import type { Client } from "./client.js";

/** In JSON's quotes, or bare. */
const ACCEPTED_HASH = /^\s*"?([0-9a-f]{64})"?\s*$/i;

/** Sends once: a second try could be refused because of the first, and would then pass for a rejection. */
export async function submit(client: Client, path: string, txCbor: Hex): Promise<SubmitOutcome> {
  try {
    const reply = await client.send(path, Buffer.from(txCbor, "hex"));
    const { status, text } = reply;
    const txHash = ACCEPTED_HASH.exec(text)?.[1]?.toLowerCase();
    if (status >= 200 && status < 300 && txHash) return { kind: "accepted", txHash };
    const reason = client.describe(path, reply);
    if (status === 425 || status === 429) return { kind: "busy", reason };
    // Any other 400 may be a gateway's, or may come from a server that has one answer for every refusal.
    const isVerdict = status === 400 && isLedgerRefusal(text);
    return { kind: isVerdict ? "rejected" : "unknown", reason };
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    return outcomeOfFault(error);
  }
}
