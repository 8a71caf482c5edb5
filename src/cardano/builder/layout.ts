import type { Hex, Utxo } from "../../core/chain/values.js";
import type { BuildRequest } from "../../core/ports/builder.js";
import type { Draft } from "./draft.js";
import type { NamedInputs } from "./named-inputs.js";
import type { Output } from "./output.js";
import type { ScriptLibrary } from "./script-library.js";

/** What stays the same while a transaction is balanced. */
export interface Blueprint {
  readonly request: BuildRequest;
  readonly draft: Draft;
  readonly named: NamedInputs;
  readonly scripts: ScriptLibrary;
  /** Every key that the plan's signers will sign with. */
  readonly signingKeys: ReadonlySet<Hex>;
  readonly maxFeeLovelace: bigint;
}

/** What balancing decides. */
export interface Layout {
  /** In the ledger's order. */
  readonly inputs: readonly Utxo[];
  readonly declared: readonly Output[];
  readonly change: readonly Output[];
  readonly feeLovelace: bigint;
  /** The part of the fee that is there only because it was too little to make a change output. */
  readonly dustLovelace: bigint;
  readonly collateral?: Collateral;
}

export interface Collateral {
  readonly inputs: readonly Utxo[];
  /** What a failing script would forfeit. */
  readonly totalLovelace: bigint;
  readonly returned?: Output;
}

/** The outputs in the order of the body. Documents select them by index, so this order is part of the format. */
export function outputsOf({ declared, change }: Layout): Output[] {
  return [...declared.filter(({ isRefund }) => !isRefund), ...change, ...declared.filter(({ isRefund }) => isRefund)];
}
