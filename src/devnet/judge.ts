import type { EmulatorInitialState } from "scalus";
import { encodeUtxos } from "../cardano/output-cbor.js";
import { fromHex } from "../cardano/raw-cbor.js";
import { type SlotTiming, scalus, slotConfigOf } from "../cardano/scalus.js";
import { type Hex, LOVELACE } from "../core/chain/values.js";
import { messageOf } from "../core/errors.js";
import type { ResolvedUtxo } from "../core/ports/chain.js";
import { type CredentialId, parseCredentialId } from "./certificates.js";
import type { Ledger } from "./ledger.js";
import { DEVNET_PARAMETERS, SAFE_ZONE_SLOTS } from "./parameters.js";
import { neededBy, type Transaction } from "./transaction.js";

/** Why a transaction breaks a rule that `Ledger.apply` does not check, if it does. */
export function refusalOf(tx: Transaction, ledger: Ledger, slot: number, timing: SlotTiming): string | undefined {
  const { executionUnits, validToSlot = 0 } = tx;
  const horizon = slot + SAFE_ZONE_SLOTS;
  if (executionUnits.steps > 0n && validToSlot > horizon)
    return `TimeTranslationPastHorizon: slot ${validToSlot} is beyond the safe zone, which ends at slot ${horizon}`;
  return scalusRefusal(tx, ledger, slot, timing);
}

/** Scalus is shown only the state that the transaction touches. */
function scalusRefusal(tx: Transaction, ledger: Ledger, slot: number, timing: SlotTiming): string | undefined {
  const emulator = scalus().Emulator.withState(stateFor(tx, ledger), slotConfigOf(timing));
  emulator.setSlot(slot);
  try {
    const { isSuccess, error = "Refused by the ledger" } = emulator.submitTx(fromHex(tx.cbor));
    return isSuccess ? undefined : error;
  } catch (error) {
    return `DeserialiseFailure: ${messageOf(error)}`;
  }
}

function stateFor(tx: Transaction, ledger: Ledger): EmulatorInitialState {
  const accounts = new Set(tx.withdrawals.map(({ account }) => account));
  const pools = new Set<Hex>();
  const dreps = new Set<CredentialId>();
  for (const certificate of tx.certificates) {
    if ("account" in certificate) accounts.add(certificate.account);
    if (certificate.kind === "poolRetirement") pools.add(certificate.pool);
    if (certificate.kind === "drepDeregistration") dreps.add(certificate.drep);
  }
  return {
    utxos: encodeUtxos(utxosFor(tx, ledger)),
    stakeRegistrations: [...accounts].flatMap((id) => {
      const account = ledger.accounts.get(id);
      return account ? [{ ...credentialFields(id), rewards: account.rewardsLovelace }] : [];
    }),
    poolRegistrations: [...pools].flatMap((id) => {
      const pool = ledger.pools.get(id);
      return pool ? [{ params: fromHex(pool.cbor) }] : [];
    }),
    drepRegistrations: [...dreps].flatMap((id) => {
      const drep = ledger.dreps.get(id);
      return drep ? [{ ...credentialFields(id), deposit: drep.depositLovelace }] : [];
    }),
  };
}

/** Scalus charges a deposit for a pool's update too, so it is shown that much more on the first input. */
function utxosFor(tx: Transaction, ledger: Ledger): ResolvedUtxo[] {
  const [first, ...others] = neededBy(tx).flatMap((ref) => ledger.utxos.get(ref) ?? []);
  if (!first) return [];
  const updates = tx.certificates.filter((each) => each.kind === "poolRegistration" && ledger.pools.get(each.pool));
  const extraLovelace = BigInt(updates.length) * DEVNET_PARAMETERS.poolDepositLovelace;
  const amounts = first.amounts.map(({ unit, quantity }) => ({
    unit,
    quantity: unit === LOVELACE ? quantity + extraLovelace : quantity,
  }));
  return [{ ...first, amounts }, ...others];
}

function credentialFields(id: CredentialId): { credentialType: "key" | "script"; credentialHash: string } {
  const { kind, hash } = parseCredentialId(id);
  return { credentialType: kind, credentialHash: hash };
}
