/** Intents that pay, mint or annotate. */
import type { MintedAsset } from "../../core/chain/transaction-plan.js";
import type { Amount, ScriptLanguage } from "../../core/chain/values.js";
import {
  atMostOne,
  exactlyOne,
  needs,
  nonEmptyListOf,
  type Reader,
  record,
  refine,
  required,
  where,
} from "../document/reader.js";
import { scriptSource } from "./input-intents.js";
import { metadata } from "./metadata.js";
import { cborData, plutusData } from "./plutus-data.js";
import { reference } from "./references.js";
import { assetName, hex, integer, nonBlankText, nonNegative, positive, smallInteger, unit } from "./scalars.js";
import { alternative, essential, type IntentReaders } from "./shapes.js";

const LANGUAGES: readonly ScriptLanguage[] = ["native", "plutusV1", "plutusV2", "plutusV3"];

const amount: Reader<Amount> = record({ unit: required(unit), quantity: required(nonNegative) });

const asset: Reader<MintedAsset> = refine(
  record({ name: required(assetName), value: required(where(integer, "must not be 0", (value) => value !== 0n)) }),
  ({ name, value }) => ({ assetName: name, quantity: value }),
);

export const VALUE_INTENTS: IntentReaders<"payment" | "minting" | "script_minting" | "metadata" | "donation"> = {
  payment: refine(
    record(
      {
        address: essential(nonBlankText),
        amounts: essential(nonEmptyListOf(amount)),
        datum_hex: cborData,
        datum_hash: hex,
        datum: plutusData,
        script_ref_bytes: hex,
      },
      atMostOne("datum_hex", "datum_hash", "datum"),
    ),
    ({ address, amounts, datum_hex, datum_hash: hash, datum: inline = datum_hex, script_ref_bytes }) => ({
      address,
      amounts,
      datum: hash === undefined ? inline && { inline } : { hash },
      referenceScript: script_ref_bytes,
    }),
  ),

  minting: refine(
    record(
      {
        assets: essential(nonEmptyListOf(asset)),
        policy_ref: alternative(reference),
        script_hex: alternative(hex),
        script_type: alternative(refine(smallInteger(0, LANGUAGES.length - 1), (type) => LANGUAGES[type])),
        receiver: nonBlankText,
      },
      exactlyOne("policy_ref", "script_hex"),
      atMostOne("policy_ref", "script_type"),
      needs("script_hex", "script_type"),
    ),
    ({ assets, policy_ref, script_hex, script_type, receiver }) => {
      const policy = scriptSource({ ref: policy_ref, cbor: script_hex, language: script_type });
      return policy && { assets, policy, receiver };
    },
  ),

  script_minting: refine(
    record(
      {
        policyId: hex,
        assets: essential(nonEmptyListOf(asset)),
        redeemer_hex: cborData,
        redeemer: plutusData,
        receiver: nonBlankText,
        output_datum_hex: cborData,
        output_datum: plutusData,
      },
      atMostOne("redeemer_hex", "redeemer"),
      atMostOne("output_datum_hex", "output_datum"),
      needs("output_datum_hex", "receiver"),
      needs("output_datum", "receiver"),
    ),
    (written) => ({
      policyId: written.policyId,
      assets: written.assets,
      redeemer: written.redeemer ?? written.redeemer_hex,
      receiver: written.receiver,
      datum: written.output_datum ?? written.output_datum_hex,
    }),
  ),

  metadata: record({ metadata: essential(metadata) }),

  donation: refine(
    record({ current_treasury_value: essential(nonNegative), donation_amount: essential(positive) }),
    (written) => ({
      currentTreasuryLovelace: written.current_treasury_value,
      donationLovelace: written.donation_amount,
    }),
  ),
};
