import type { Intent, MintedAsset, ScriptSource } from "../../../core/chain/transaction-plan.js";
import { type Amount, type Hex, LOVELACE } from "../../../core/chain/values.js";
import { readPaymentAddress } from "../address.js";
import { refuse } from "../build-error.js";
import { isHex, KEY_HASH_BYTES, MAX_UINT64, readHash } from "../bytes.js";
import type { Draft, DraftContext } from "../draft.js";
import { encodeOptionalData, readDatum } from "../plutus-data.js";
import { readScript, readTaggedScript } from "../script.js";
import { addTo, sum } from "../value.js";

const MAX_ASSET_NAME_BYTES = 32;
const MAX_MINTED_QUANTITY = 2n ** 63n - 1n;
/** Constructor 0 with no fields, for a Plutus policy in a `minting` intent, which has nowhere to write a redeemer. */
const UNIT_REDEEMER = "d87980";

export async function addPayment(
  draft: Draft,
  intent: Intent<"payment">,
  { network }: DraftContext,
  isFirst: boolean,
): Promise<void> {
  const { referenceScript } = intent;
  const output = {
    address: readPaymentAddress("address", intent.address, network),
    value: sum(intent.amounts.map(readAmount)),
    datum: await readDatum("datum", intent.datum),
    referenceScript: referenceScript === undefined ? undefined : readTaggedScript("script_ref_bytes", referenceScript),
  };
  // Documents rely on the first payment being output 0, whatever comes before it.
  if (isFirst) draft.outputs.unshift(output);
  else draft.outputs.push(output);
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
    if (quantity === 0n || quantity > MAX_MINTED_QUANTITY || quantity < -MAX_MINTED_QUANTITY) {
      refuse(
        `the value of asset 0x${assetName} is ${quantity}, but must be 1 to ${MAX_MINTED_QUANTITY} of either sign`,
      );
    }
    return { unit: policyId + assetName, quantity };
  });
  const subject = `minting under policy ${policyId}`;
  draft.policies.set(policyId, { credential: { kind: "script", hash: policyId }, subject, redeemer });
  addTo(draft.minted, amounts);
  return amounts.filter(({ quantity }) => quantity > 0n);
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
