import { isOnNetwork, PAYMENT_ADDRESS_RULE, readPaymentAddress } from "../../core/chain/address.js";
import type { Address } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import type { Signal } from "../../core/signal.js";
import { normalizeReference } from "../../txflow/transaction/references.js";
import { describeWallet } from "../chain/wallet-summary.js";
import type { Context } from "../execution/context.js";

/** Takes a reference or an address. An entry of `wallets` that has its pin needs no host. */
export async function addressOf(context: Context, written: string, signal: Signal): Promise<Address> {
  const { network } = await refusingIfUnanswered(context.chain.info());
  const address = readPaymentAddress(written);
  if (address !== undefined && isOnNetwork(address, network)) return address;
  const ref = /^(addr|stake)(_test)?1/i.test(written.trim()) ? undefined : normalizeReference(written.trim());
  if (ref === undefined) {
    const problem = address
      ? `is not an address of the network ${network}`
      : `is neither a reference such as account://treasury nor ${PAYMENT_ADDRESS_RULE}`;
    throw new Refusal("invalid", "WALLET_INVALID", `${JSON.stringify(written)} ${problem}`);
  }
  const pinned = (await refusingIfUnanswered(context.wallets.pinned())).find((entry) => entry.ref === ref);
  return (pinned ?? (await describeWallet(context, ref, signal))).address;
}
