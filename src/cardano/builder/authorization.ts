import { keysIn, type Quorum, someOf } from "../../core/chain/quorum.js";
import type { Hex, Script } from "../../core/chain/values.js";
import { BuildError, refuse } from "./build-error.js";
import { type Claim, claimsOf, ownerOf } from "./claims.js";
import type { Blueprint, Layout } from "./layout.js";
import { allNamed } from "./named-inputs.js";
import { type Lock, needsNobody, openingOf } from "./native-script.js";
import { datumHashOf } from "./plutus-data.js";
import type { PlutusLanguage } from "./script.js";
import { type Validity, validityOf } from "./validity.js";

/** One run of a Plutus script. */
export interface Execution extends Claim {
  readonly redeemer: Hex;
  readonly language: PlutusLanguage;
}

/** What the ledger wants to see before it allows a transaction. It refuses a spare script or datum, so there is none. */
export interface Authorization {
  readonly keyHashes: readonly Hex[];
  /** Set if a multisig script is among its guards. It takes in `keyHashes` too. */
  readonly quorum?: Quorum;
  /** Those that no input supplies by reference. */
  readonly scripts: readonly Script[];
  readonly datums: readonly Hex[];
  readonly executions: readonly Execution[];
  readonly validity: Validity;
}

export function authorize(blueprint: Blueprint, layout: Layout): Authorization {
  const { request } = blueprint;
  const { validFromSlot, validToSlot } = request.plan;
  const means = { tipSlot: request.tipSlot, validFromSlot, validToSlot };
  const keyHashes = new Set<Hex>();
  const quorums: Quorum[] = [];
  const locks: Lock[] = [];
  const executions: Execution[] = [];
  const scripts = new Map<Hex, Script>();

  const requireKey = (keyHash: Hex, subject: string): void => {
    if (!maySign(keyHash, blueprint)) throw missingKey(keyHash, subject, blueprint);
    keyHashes.add(keyHash);
  };

  const requireScript = (script: Script, use: string): void => {
    const subject = `For ${use}, the native script`;
    const { quorum, locks: bounds } = openingOf(subject, script.cbor, means);
    locks.push(...bounds);
    if (needsNobody(quorum)) return;
    const [keyHash = "", ...others] = keysIn(quorum);
    // A multisig script's keys may be offline. A lone key that no signer has is more likely a signer that was forgotten.
    if (others.length > 0 || isWalletsScript(script, blueprint)) quorums.push(quorum);
    else if (maySign(keyHash, blueprint)) keyHashes.add(keyHash);
    else throw new BuildError("missingSigner", `${subject} needs key ${keyHash}, which none of context.signers has`);
  };

  for (const claim of claimsOf(blueprint, layout)) {
    const { credential, subject, redeemer } = claim;
    const script = credential.kind === "script" ? scriptFor(claim, blueprint) : undefined;
    if (script && script.language !== "native") {
      if (!redeemer) refuse(`Plutus script ${credential.hash} needs a redeemer for ${subject}`);
      executions.push({ ...claim, redeemer, language: script.language });
    } else if (redeemer) {
      refuse(`A redeemer is given for ${subject}, but ${script ? "a native script" : "a key"} guards that`);
    } else if (!script) {
      requireKey(credential.hash, subject);
    } else if (!scripts.has(credential.hash)) {
      requireScript(script, subject);
    }
    if (script) scripts.set(credential.hash, script);
  }
  for (const utxo of layout.collateral?.inputs ?? []) requireKey(ownerOf(utxo).hash, `collateral from ${utxo.address}`);
  for (const keyHash of blueprint.draft.requiredSigners) requireKey(keyHash, "required_signers");
  for (const { referenceScriptHash } of allNamed(blueprint.named)) {
    if (referenceScriptHash) scripts.delete(referenceScriptHash);
  }

  const required = [...keyHashes].sort();
  return {
    keyHashes: required,
    quorum: quorums.length > 0 ? someOf(required.length + quorums.length, [...required, ...quorums]) : undefined,
    scripts: [...scripts.values()],
    datums: [...new Set(executions.flatMap(datumFor))],
    executions,
    validity: validityOf(request, locks, executions.length > 0),
  };
}

/** A signer that has not been described may turn out to have any key. */
function maySign(keyHash: Hex, { signingKeys, request: { plan, resources } }: Blueprint): boolean {
  return signingKeys.has(keyHash) || plan.signers.some(({ ref }) => !resources.has(ref));
}

function isWalletsScript({ cbor }: Script, { request }: Blueprint): boolean {
  return [...request.resources.values()].some(({ script, signers }) => signers && script?.cbor === cbor);
}

function missingKey(keyHash: Hex, subject: string, { request }: Blueprint): BuildError {
  const holders = [...request.resources].flatMap(([ref, { keys }]) =>
    keys.filter((key) => key.keyHash === keyHash).map(({ scope }) => `{ref: ${ref}, scope: ${scope}}`),
  );
  const advice = `add ${holders[0] ?? "a signer that has it"} to context.signers`;
  return new BuildError("missingSigner", `Key ${keyHash} must sign for ${subject}; ${advice}`);
}

function scriptFor({ credential, subject }: Claim, { scripts }: Blueprint): Script {
  const advice = "list it under scripts, or add a reference input that carries it";
  return scripts.get(credential.hash) ?? refuse(`Script ${credential.hash} is needed for ${subject}; ${advice}`);
}

/** An output that holds only a hash needs its datum in the witnesses. An inline datum is already on the chain. */
function datumFor({ spend, subject }: Execution): Hex[] {
  const expected = spend?.utxo.datumHash;
  if (!spend || expected === undefined) return [];
  if (!spend.datum) refuse(`The datum with hash ${expected} is needed for ${subject}; give datum_hex or datum`);
  const actual = datumHashOf(spend.datum);
  if (actual !== expected) {
    refuse(`The datum for ${subject} has hash ${actual}, not ${expected}; give its exact bytes as datum_hex`);
  }
  return [spend.datum];
}
