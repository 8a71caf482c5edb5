import { asList, asUnsigned } from "./cbor.js";

/** By the number that a certificate starts with, under the names in Conway's CDDL. */
const KINDS = {
  0: "stake_registration",
  1: "stake_deregistration",
  2: "stake_delegation",
  3: "pool_registration",
  4: "pool_retirement",
  7: "reg_cert",
  8: "unreg_cert",
  9: "vote_deleg_cert",
  10: "stake_vote_deleg_cert",
  11: "stake_reg_deleg_cert",
  12: "vote_reg_deleg_cert",
  13: "stake_vote_reg_deleg_cert",
  14: "auth_committee_hot_cert",
  15: "resign_committee_cold_cert",
  16: "reg_drep_cert",
  17: "unreg_drep_cert",
  18: "update_drep_cert",
} as const;

export type CertificateKind = (typeof KINDS)[keyof typeof KINDS];

/** Two certificates do not state their deposit. These are the amounts on the public networks. */
const KEY_DEPOSIT_LOVELACE = 2_000_000n;
const POOL_DEPOSIT_LOVELACE = 500_000_000n;

export function readCertificate(item: unknown): { kind: CertificateKind; depositLovelace: bigint } {
  const members = asList(item, "a certificate");
  const number = Number(asUnsigned(members[0], "a certificate's kind"));
  if (!(number in KINDS)) throw new Error(`a certificate is of the unknown kind ${number}`);
  const kind = KINDS[number as keyof typeof KINDS];
  return { kind, depositLovelace: asUnsigned(depositOf(kind, members), "a certificate's deposit") };
}

function depositOf(kind: CertificateKind, members: readonly unknown[]): unknown {
  switch (kind) {
    case "stake_registration":
      return KEY_DEPOSIT_LOVELACE;
    // An update of a pool pays none, but looks the same.
    case "pool_registration":
      return POOL_DEPOSIT_LOVELACE;
    case "reg_cert":
    case "reg_drep_cert":
      return members[2];
    case "stake_reg_deleg_cert":
    case "vote_reg_deleg_cert":
      return members[3];
    case "stake_vote_reg_deleg_cert":
      return members[4];
    default:
      return 0;
  }
}
