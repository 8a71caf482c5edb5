/** Fetches what the ledger needs in order to hold a step's body to the wallets' rules. */

import type { Charge } from "../../core/chain/charge.js";
import type { PinnedWallet } from "../../core/chain/wallet.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import { breachOfSpend, chargesFor } from "../../ledger/spending.js";
import { type Breach, breachOfPin, useOf } from "../../ledger/wallet-rules.js";
import type { Step } from "../../txflow/execution/execution.js";
import { membersOf } from "../../txflow/execution/signers.js";
import type { Context, ExecutionRun } from "./context.js";
import type { Ingredients } from "./ingredients.js";

export interface RuledStep extends Ingredients {
  readonly run: ExecutionRun;
  readonly step: Step;
  readonly pinned: readonly PinnedWallet[];
}

export function misdescribed({ resources }: Ingredients, pinned: readonly PinnedWallet[]): Breach | undefined {
  return [...resources].map(([ref, { address }]) => breachOfPin(ref, address, pinned)).find(Boolean);
}

/** The charges go into the commit that stores the body, which is refused if the wallet has had another meanwhile. */
export async function judgeSpend(
  { wallets, runtime }: Context,
  { run, step, planned, resources, pinned }: RuledStep,
  transaction: BuiltTransaction,
): Promise<{ readonly charges: readonly Charge[]; readonly breach?: Breach }> {
  const { id, authority, reservation } = run.state.request;
  if (pinned.length === 0 && !authority?.wallets) return { charges: [] };
  const use = useOf(transaction, [...planned.transaction.signers, ...membersOf(planned.transaction, resources)]);
  const accounts = await wallets.accountsFor(use, pinned);
  const spend = { transaction, use, authority, purpose: `${id} ${step.index}`, under: reservation };
  return { charges: chargesFor(spend, accounts), breach: breachOfSpend(spend, accounts, runtime.ports.clock.nowMs()) };
}
