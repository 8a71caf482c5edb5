/** Reads what a transaction does from its body alone, by Conway's CDDL, so that a signer need not trust the sidecar. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { addressText, isScriptAddress } from "./addresses.js";
import { asBytes, asEntries, asFields, asInteger, asList, asMap, asUnsigned, decodeCbor } from "./cbor.js";
import { type CertificateKind, readCertificate } from "./certificates.js";

/** Quantities by unit, which is the policy id followed by the asset name, in hex. */
export type Tokens = Readonly<Record<string, bigint>>;

export interface Value {
  readonly lovelace: bigint;
  readonly tokens: Tokens;
}

export interface Output extends Value {
  readonly address: string;
  readonly hasDatum: boolean;
  /** It goes to the signer's `address` or one of its `ownAddresses`, and is not locked there by a script's datum. */
  readonly isOwn: boolean;
}

export interface Body {
  /** The outputs that it spends, as `HASH#INDEX`. A body does not say what they hold. */
  readonly inputs: readonly string[];
  readonly outputs: readonly Output[];
  readonly feeLovelace: bigint;
  /** Of certificates and proposals. Refunds are not subtracted. */
  readonly depositLovelace: bigint;
  readonly donationLovelace: bigint;
  /** What is forfeited if a script fails. */
  readonly collateralLovelace: bigint;
  /** Lovelace by stake address. */
  readonly withdrawals: Readonly<Record<string, bigint>>;
  /** A burn is negative. */
  readonly mint: Tokens;
  readonly certificates: readonly CertificateKind[];
  readonly proposalCount: number;
  readonly voteCount: number;
  /** The first slot in which it can no longer be included, or null if it never expires. */
  readonly validToSlot: bigint | null;
  /**
   * The most that it can cost the signer, whatever its inputs hold: the outputs that are not own, the fee, deposits,
   * donation and burns, or else the collateral if that is more.
   */
  readonly outflow: Value;
}

const FIELDS = {
  inputs: 0,
  outputs: 1,
  fee: 2,
  validTo: 3,
  certificates: 4,
  withdrawals: 5,
  metadataHash: 7,
  validFrom: 8,
  mint: 9,
  scriptDataHash: 11,
  collateralInputs: 13,
  requiredSigners: 14,
  network: 15,
  collateralReturn: 16,
  totalCollateral: 17,
  referenceInputs: 18,
  votes: 19,
  proposals: 20,
  currentTreasury: 21,
  donation: 22,
};
const OUTPUT_FIELDS = { address: 0, value: 1, datum: 2, script: 3 };

/** Throws unless it understands the whole body. */
export function readBody(bodyCbor: Uint8Array, ownAddresses: ReadonlySet<string>): Body {
  const fields = asFields(decodeCbor(bodyCbor), "the body", Object.values(FIELDS));
  const field = (name: keyof typeof FIELDS): unknown => fields.get(FIELDS[name]);
  if (field("collateralInputs") !== undefined && field("totalCollateral") === undefined) {
    throw new Error("it puts up collateral and does not say how much");
  }
  const certificates = asList(field("certificates") ?? [], "the field of certificates").map(readCertificate);
  const proposals = asList(field("proposals") ?? [], "the field of proposals").map((item) =>
    asList(item, "a proposal"),
  );
  const voters = [...asMap(field("votes") ?? new Map(), "the field of votes").values()];
  const body = {
    inputs: asList(field("inputs"), "the field of inputs").map(readInput),
    outputs: asList(field("outputs"), "the field of outputs").map((item) => readOutput(item, ownAddresses)),
    feeLovelace: asUnsigned(field("fee"), "the fee"),
    depositLovelace: [
      ...certificates.map(({ depositLovelace }) => depositLovelace),
      ...proposals.map(([deposit]) => asUnsigned(deposit, "a proposal's deposit")),
    ].reduce(add, 0n),
    donationLovelace: asUnsigned(field("donation") ?? 0, "the donation"),
    collateralLovelace: asUnsigned(field("totalCollateral") ?? 0, "the collateral"),
    withdrawals: readWithdrawals(field("withdrawals") ?? new Map()),
    mint: readTokens(field("mint") ?? new Map(), asInteger),
    certificates: certificates.map(({ kind }) => kind),
    proposalCount: proposals.length,
    voteCount: voters.reduce((count: number, votes) => count + asMap(votes, "a ballot").size, 0),
    validToSlot: field("validTo") === undefined ? null : asUnsigned(field("validTo"), "the expiry"),
  };
  const returned = field("collateralReturn") === undefined ? [] : [readOutput(field("collateralReturn"), ownAddresses)];
  return { ...body, outflow: outflowOf(body, returned) };
}

/**
 * The ledger balances every transaction, so whatever does not come back to the signer goes to one of these places.
 * Withdrawals, refunds and mints are the signer's to keep, so they are not subtracted.
 */
function outflowOf(body: Omit<Body, "outflow">, collateralReturn: readonly Output[]): Value {
  const foreign = (outputs: readonly Output[]): Value[] => outputs.filter(({ isOwn }) => !isOwn);
  const burnt = Object.entries(body.mint).flatMap(([unit, quantity]) => (quantity < 0n ? [[unit, -quantity]] : []));
  const costs = {
    lovelace: body.feeLovelace + body.depositLovelace + body.donationLovelace,
    tokens: Object.fromEntries(burnt),
  };
  const onSuccess = combine([...foreign(body.outputs), costs], add);
  const onFailure = combine([...foreign(collateralReturn), { lovelace: body.collateralLovelace, tokens: {} }], add);
  return combine([onSuccess, onFailure], larger);
}

function combine(values: readonly Value[], merge: (a: bigint, b: bigint) => bigint): Value {
  const tokens: Record<string, bigint> = {};
  for (const [unit, quantity] of values.flatMap((value) => Object.entries(value.tokens))) {
    tokens[unit] = merge(tokens[unit] ?? 0n, quantity);
  }
  return { lovelace: values.map(({ lovelace }) => lovelace).reduce(merge, 0n), tokens };
}

function add(a: bigint, b: bigint): bigint {
  return a + b;
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

function readInput(item: unknown): string {
  const [txHash, index] = asList(item, "an input");
  return `${bytesToHex(asBytes(txHash, "an input's hash"))}#${asUnsigned(index, "an input's index")}`;
}

function readOutput(item: unknown, ownAddresses: ReadonlySet<string>): Output {
  // The older form is a list, whose places match the keys of the newer one.
  const map = Array.isArray(item) ? new Map(item.entries()) : item;
  const fields = asFields(map, "an output", Object.values(OUTPUT_FIELDS));
  const addressBytes = asBytes(fields.get(OUTPUT_FIELDS.address), "an output's address");
  const address = addressText(addressBytes);
  const value = fields.get(OUTPUT_FIELDS.value);
  const [lovelace, tokens] = Array.isArray(value) ? value : [value, new Map()];
  const hasDatum = fields.has(OUTPUT_FIELDS.datum);
  return {
    address,
    lovelace: asUnsigned(lovelace, "an output's amount"),
    tokens: readTokens(tokens, asUnsigned),
    hasDatum,
    // At a script, the datum may say who can spend the output.
    isOwn: ownAddresses.has(address) && !(hasDatum && isScriptAddress(addressBytes)),
  };
}

function readTokens(item: unknown, asQuantity: typeof asInteger): Tokens {
  return Object.fromEntries(
    asEntries(item, "a map of policies").flatMap(([policy, assets]) =>
      asEntries(assets, "a map of assets").map(([name, quantity]) => [
        bytesToHex(policy) + bytesToHex(name),
        asQuantity(quantity, "a token's quantity"),
      ]),
    ),
  );
}

function readWithdrawals(item: unknown): Record<string, bigint> {
  return Object.fromEntries(
    asEntries(item, "the map of withdrawals").map(([account, lovelace]) => [
      addressText(account),
      asUnsigned(lovelace, "a withdrawal"),
    ]),
  );
}
