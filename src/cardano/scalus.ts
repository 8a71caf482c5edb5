import { createRequire } from "node:module";
import type * as ScalusModule from "scalus";
import type { Hex, ProtocolParameters } from "../core/chain/values.js";
import type { Evaluation, RedeemerCost, ResolvedUtxo } from "../core/ports/chain.js";
import { encodeUtxos } from "./output-cbor.js";
import { fromHex } from "./raw-cbor.js";

/** The protocol whose rules this version of Scalus follows. */
export const SCALUS_PROTOCOL_VERSION = 10;

/** How slots become the times that scripts see: `zeroSlot` began at `zeroTimeMs`. */
export interface SlotTiming {
  readonly zeroTimeMs: number;
  readonly zeroSlot: number;
  readonly slotLengthMs: number;
}

const PURPOSES: Readonly<Record<string, RedeemerCost["purpose"]>> = {
  Spend: "spend",
  Mint: "mint",
  Cert: "certificate",
  Reward: "withdrawal",
  Voting: "vote",
  Proposing: "proposal",
};

const require = createRequire(import.meta.url);

/** Loading takes a second and 90 MB, so it waits for the first use. It is synchronous to keep the devnet so. */
export function scalus(): typeof ScalusModule {
  return require("scalus");
}

export function slotConfigOf({ zeroTimeMs, zeroSlot, slotLengthMs }: SlotTiming): ScalusModule.SlotConfig {
  return new (scalus().SlotConfig)(zeroTimeMs, zeroSlot, slotLengthMs);
}

/** Runs a transaction's Plutus scripts, whatever budgets and signatures it has so far. */
export function evaluateScripts(
  txCbor: Hex,
  utxos: readonly ResolvedUtxo[],
  timing: SlotTiming,
  { plutusV1 = [], plutusV2 = [], plutusV3 = [] }: ProtocolParameters["costModels"],
): Evaluation {
  const { Scalus } = scalus();
  const costModels = [[...plutusV1], [...plutusV2], [...plutusV3]];
  try {
    const redeemers = Scalus.evalPlutusScripts(fromHex(txCbor), encodeUtxos(utxos), slotConfigOf(timing), costModels);
    return { kind: "evaluated", costs: redeemers.map(costOf) };
  } catch (error) {
    // A failing script throws an object that is no `Error`. Its message includes the script's traces.
    return { kind: "failed", reason: (error as { message: string }).message };
  }
}

function costOf({ tag, index, budget }: ScalusModule.Scalus.Redeemer): RedeemerCost {
  const purpose = PURPOSES[tag];
  if (!purpose) throw new Error(`Scalus priced a redeemer of the unknown purpose ${tag}`);
  return { purpose, index, units: { memory: BigInt(budget.memory), steps: BigInt(budget.steps) } };
}
