import { encode, Tagged } from "cborg";
import { addressFromBytes, addressToBytes } from "../../src/cardano/address-bytes.js";
import { blake2b256 } from "../../src/cardano/blake2b.js";
import { scriptHash } from "../../src/cardano/output-cbor.js";
import { fromHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import { ADA, inputOf, rawTransaction } from "./raw-transaction.js";

/** Flat-encoded programs: those that pass return unit from any arguments, and the other is `(lam _ (error))`. */
export const PASSES = {
  plutusV1: { language: "plutusV1", cbor: "46010000222499" },
  plutusV2: { language: "plutusV2", cbor: "46010000222499" },
  plutusV3: { language: "plutusV3", cbor: "450101002499" },
};
export const FAILS = { language: "plutusV3", cbor: "450101002601" };

const WITNESS_KEYS = { plutusV1: 3, plutusV2: 6, plutusV3: 7 };

/** Locks 10 ada under a script, and writes alice's spend of it, with 5 of her 20 ada of collateral at stake. */
export function scriptSpend(devnet, script, { valid = true, units = [100_000, 100_000_000] } = {}) {
  const datum = encode(0);
  const [locked, collateral] = devnet.seed.outputs([
    {
      address: addressFromBytes(fromHex(`70${scriptHash(script)}`)),
      lovelace: 10n * ADA,
      datumHash: blake2b256(datum),
    },
    { address: accountAddress("alice"), lovelace: 20n * ADA },
  ]);
  const redeemers = [[0, 0, new Tagged(121, []), units]];
  const dataHash = blake2b256(Buffer.concat([encode(redeemers), encode([0]), languageView(script.language)]));
  const tx = rawTransaction({
    inputs: [locked],
    feeLovelace: 3n * ADA,
    valid,
    body: {
      11: fromHex(dataHash),
      13: [inputOf(collateral)],
      16: [addressToBytes(collateral.address), 15n * ADA],
      17: 5n * ADA,
    },
    witnesses: { [WITNESS_KEYS[script.language]]: [fromHex(script.cbor)], 4: [0], 5: redeemers },
  });
  return { ...tx, locked, collateral };
}

/** The advertised cost model as the script data hash covers it. V1 keeps an early mistake: it is encoded twice. */
function languageView(language) {
  const model = DEVNET_PARAMETERS.costModels[language];
  if (language !== "plutusV1") return encode(new Map([[language === "plutusV2" ? 1 : 2, model]]));
  const list = Buffer.concat([Uint8Array.of(0x9f), ...model.map((cost) => encode(cost)), Uint8Array.of(0xff)]);
  return encode(new Map([[encode(0), list]]));
}
