import type { Intent, MintedAsset, ScriptSource } from "../../../core/chain/transaction-plan.js";
import { type Amount, type Hex, LOVELACE } from "../../../core/chain/values.js";
import { readPaymentAddress } from "../address.js";
import { refuse } from "../build-error.js";
import { isHex, KEY_HASH_BYTES, MAX_INT64, MAX_UINT64, readHash } from "../bytes.js";
import type { Draft, DraftContext } from "../draft.js";
import { encodeOptionalData, readDatum } from "../plutus-data.js";
import { readScript, readTaggedScript } from "../script.js";
import { addTo, amountsOf, sum, type Value } from "../value.js";

const MAX_ASSET_NAME_BYTES = 32;
/** Constructor 0 with no fields, for a Plutus policy in a `minting` intent, which has nowhere to write a redeemer. */
const UNIT_REDEEMER = "d87980";

export async function addPayment(draft: Draft, intent: Intent<"payment">, { network }: DraftContext): Promise<void> {
  const { referenceScript } = intent;
  draft.outputs.push({
    address: readPaymentAddress("address", intent.address, network),
    value: readValue(intent.amounts),
    datum: await readDatum("datum", intent.datum),
    referenceScript: referenceScript === undefined ? undefined : readTaggedScript("script_ref_bytes", referenceScript),
  });
}

export function addMint(draft: Draft, intent: Intent<"minting">, context: DraftContext): void {
  const { policy } = intent;
  const isPlutus = "script" in policy && policy.script.language !== "native";
  const tokens = mint(draft, policyIdOf(policy, context), intent.assets, isPlutus ? UNIT_REDEEMER : undefined);
  deliver(draft, tokens, intent.receiver, undefined, context);
}

export async function addScriptMint(
  draft: Draft,
  intent: Intent<"script_minting">,
  context: DraftContext,
): Promise<void> {
  const policyId = readHash("policyId", intent.policyId ?? refuse("policyId is missing"), KEY_HASH_BYTES);
  const tokens = mint(draft, policyId, intent.assets, await encodeOptionalData("redeemer", intent.redeemer));
  deliver(draft, tokens, intent.receiver, await encodeOptionalData("output_datum", intent.datum), context);
}

function readValue(amounts: readonly Amount[]): Value {
  const value = sum(amounts.map(readAmount));
  const excess = amountsOf(value).find(({ quantity }) => quantity > MAX_UINT64);
  if (excess) refuse(`the amounts of ${excess.unit} add up to more than ${MAX_UINT64}; pay them in several outputs`);
  return value;
}

function readAmount({ unit, quantity }: Amount): Amount {
  const nameBytes = unit.length / 2 - KEY_HASH_BYTES;
  if (unit !== LOVELACE && !(isHex(unit) && nameBytes >= 0 && nameBytes <= MAX_ASSET_NAME_BYTES)) {
    refuse(`unit "${unit}" is neither "lovelace" nor a policy id and an asset name of up to 32 bytes, in hex`);
  }
  if (quantity < 0n || quantity > MAX_UINT64) refuse(`quantity ${quantity} of ${unit} is outside 0 to ${MAX_UINT64}`);
  return { unit: unit.toLowerCase(), quantity };
}

function policyIdOf(policy: ScriptSource, context: DraftContext): Hex {
  if ("ref" in policy) return context.scriptHashOf(policy.ref);
  return "hash" in policy ? policy.hash : readScript("script_hex", policy.script).hash;
}

/** Records a mint or burn, and returns the tokens that it creates. */
function mint(draft: Draft, policyId: Hex, assets: readonly MintedAsset[], redeemer: Hex | undefined): Amount[] {
  const earlier = draft.policies.get(policyId);
  if (earlier && earlier.redeemer !== redeemer) refuse(`policy ${policyId} runs once, but is given two redeemers`);
  const amounts = assets.map(({ assetName, quantity }) => {
    if (assetName.length > MAX_ASSET_NAME_BYTES * 2) {
      refuse(`asset name 0x${assetName} is ${assetName.length / 2} bytes, and the limit is ${MAX_ASSET_NAME_BYTES}`);
    }
    if (quantity === 0n || !isMintable(quantity)) {
      refuse(`the value of asset 0x${assetName} is ${quantity}, but must be 1 to ${MAX_INT64} of either sign`);
    }
    return { unit: policyId + assetName, quantity };
  });
  const subject = `minting under policy ${policyId}`;
  draft.policies.set(policyId, { credential: { kind: "script", hash: policyId }, subject, redeemer });
  addTo(draft.minted, amounts);
  const excess = amounts.find(({ unit }) => !isMintable(draft.minted.get(unit) ?? 0n));
  if (excess) refuse(`the values of ${excess.unit} add up to more than ${MAX_INT64}; use several transactions`);
  return amounts.filter(({ quantity }) => quantity > 0n);
}

function isMintable(quantity: bigint): boolean {
  return quantity <= MAX_INT64 && quantity >= -MAX_INT64;
}

/** With no receiver the new tokens are the sender's: its payments may use them, and the rest joins its change. */
function deliver(
  draft: Draft,
  tokens: readonly Amount[],
  receiver: string | undefined,
  datum: Hex | undefined,
  { network }: DraftContext,
): void {
  if (receiver === undefined) return;
  const address = readPaymentAddress("receiver", receiver, network);
  if (tokens.length > 0)
    draft.outputs.push({ address, value: sum(tokens), datum: datum ? { inline: datum } : undefined });
}
