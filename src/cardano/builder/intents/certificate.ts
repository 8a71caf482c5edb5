/** What the staking, pool and governance intents have in common. */
import type { Anchor, Credential, Intent, PlutusData } from "../../../core/chain/transaction-plan.js";
import type { Address } from "../../../core/chain/values.js";
import { readPaymentAddress } from "../address.js";
import { refuse } from "../build-error.js";
import { HASH_BYTES, readHash } from "../bytes.js";
import { csl, withCsl } from "../csl.js";
import type { Draft, DraftContext } from "../draft.js";
import { encodeOptionalData } from "../plutus-data.js";
import { lovelace } from "../value.js";

interface CertificateParts {
  /** Whom or what it is about, for the summary. */
  readonly about: string;
  /** Who must agree to it. */
  readonly credentials: readonly Credential[];
  encode(): csl.Certificate;
}

export async function addCertificate(
  draft: Draft,
  intent: Intent & { readonly redeemer?: PlutusData },
  { about, credentials, encode }: CertificateParts,
): Promise<void> {
  const redeemer = await encodeOptionalData("redeemer_hex", intent.redeemer);
  const cbor = withCsl("the certificate", () => encode().to_hex());
  if (draft.certificates.has(cbor)) refuse("an earlier intent makes the same certificate");
  const subject = `certificate ${draft.certificates.size} (${intent.type})`;
  const guards = credentials.map((credential) => ({ credential, subject, redeemer }));
  draft.certificates.set(cbor, guards);
  draft.notes.push(`Certify ${intent.type}: ${about}`);
}

/** Takes a deposit back, into an output of its own if it is not to join the sender's change. */
export function addRefund(draft: Draft, quantity: bigint, to: Address | undefined, context: DraftContext): void {
  const address =
    to === undefined ? context.defaultRefundAddress : readPaymentAddress("refund_address", to, context.network);
  draft.releasedLovelace += quantity;
  if (address && quantity > 0n) draft.outputs.push({ address, value: lovelace(quantity), isRefund: true });
}

export function cslAnchor({ url, hash }: Anchor): csl.Anchor {
  if (hash === undefined) refuse("anchor_url needs anchor_hash, since the ledger takes no anchor without one");
  const dataHash = csl.AnchorDataHash.from_hex(readHash("anchor_hash", hash, HASH_BYTES));
  return csl.Anchor.new(csl.URL.new(url), dataHash);
}
