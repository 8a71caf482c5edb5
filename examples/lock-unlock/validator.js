// A Plutus V3 validator in plu-ts. Run this file to print the script's bytes and its address on a test network.
import { pathToFileURL } from "node:url";
import {
  Address,
  Credential,
  compile,
  PScriptContext,
  passert,
  perror,
  pfn,
  pmatch,
  punBData,
  Script,
  unit,
} from "@harmoniclabs/plu-ts";

/** Lets an output be spent by the key whose hash is its datum. */
const onlyBeneficiary = pfn(
  [PScriptContext.type],
  unit,
)(({ tx, purpose }) =>
  pmatch(purpose)
    .onSpending(({ datum }) => passert.$(tx.signatories.some((signer) => signer.eq(punBData.$(datum.unwrap)))))
    ._(() => perror(unit)),
);

const script = new Script("PlutusScriptV3", compile(onlyBeneficiary));

/** Wrapped in CBOR twice, as in a text envelope. */
export const cborHex = script.cbor.toString();
export const address = Address.testnet(Credential.script(script.hash)).toString();

if (import.meta.url === pathToFileURL(process.argv[1]).href) console.log(JSON.stringify({ address, cborHex }, null, 2));
