/** Plutus scripts for tests. Each comes as `{script, hash, address}`, and `envelope` is its doubly wrapped CBOR. */
import * as plu from "@harmoniclabs/plu-ts";
import { encode } from "cborg";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { scriptHash } from "../../src/cardano/output-cbor.js";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";

const { Application, Builtin, Delay, ErrorUPLC, Force, Lambda, UPLCConst, UPLCVar } = plu;

/** A V3 script for any purpose, which passes if the redeemer is this integer. `paddingBytes` only make it larger. */
export function expectsRedeemer(expected, paddingBytes = 0) {
  const padding = plu.pByteString(new Uint8Array(paddingBytes));
  const validator = plu.pfn(
    [plu.PScriptContext.type],
    plu.unit,
  )(({ redeemer }) => plu.passert.$(plu.punIData.$(redeemer).eq(expected).and(padding.length.eq(paddingBytes))));
  return described("plutusV3", plu.compile(validator));
}

/** A spending validator that passes if the redeemer equals the datum. */
export function redeemerEqualsDatum(language) {
  if (language !== "plutusV3") return comparison(language, 3, new UPLCVar(2), new UPLCVar(1));
  const validator = plu.pfn(
    [plu.PScriptContext.type],
    plu.unit,
  )(({ redeemer, purpose }) =>
    plu
      .pmatch(purpose)
      .onSpending(({ datum }) => plu.passert.$(plu.peqData.$(datum.unwrap).$(redeemer)))
      ._(() => plu.perror(plu.unit)),
  );
  return described(language, plu.compile(validator));
}

/** A V1 or V2 minting policy that passes if the redeemer is constructor 0 with no fields. */
export function expectsUnit(language) {
  return comparison(language, 2, new UPLCVar(1), UPLCConst.data(new plu.DataConstr(0, [])));
}

/** The plu-ts compiler emits `case` and `constr`, which V1 and V2 lack, so their scripts are written as UPLC terms. */
function comparison(language, arity, left, right) {
  const apply = (...terms) => terms.reduce((callee, argument) => new Application(callee, argument));
  const isEqual = apply(Builtin.equalsData, left, right);
  let term = new Force(apply(Builtin.ifThenElse, isEqual, new Delay(UPLCConst.unit), new Delay(new ErrorUPLC())));
  for (let count = 0; count < arity; count++) term = new Lambda(term);
  return described(language, plu.compileUPLC(new plu.UPLCProgram([1, 0, 0], term)).toBuffer().buffer);
}

function described(language, program) {
  const wrapped = encode(Uint8Array.from(program));
  const script = { language, cbor: toHex(wrapped) };
  const hash = scriptHash(script);
  return { script, hash, address: addressFromBytes(fromHex(`70${hash}`)), envelope: toHex(encode(wrapped)) };
}
