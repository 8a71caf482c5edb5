package dev.sideflow.sdk;

/** What a signer needs to know of a certificate. Its kind has the name in Conway's CDDL. */
record Certificate(String kind, long depositLovelace) {
  // The two oldest registrations state no deposit. These are the public networks' parameters.
  private static final long KEY_DEPOSIT_LOVELACE = 2_000_000;
  private static final long POOL_DEPOSIT_LOVELACE = 500_000_000;

  static Certificate read(Cbor fields) {
    long tag = fields.field(0).unsignedLong();
    return switch (Math.toIntExact(tag)) {
      case 0 -> new Certificate("stake_registration", KEY_DEPOSIT_LOVELACE);
      case 1 -> new Certificate("stake_deregistration", 0);
      case 2 -> new Certificate("stake_delegation", 0);
      case 3 -> new Certificate("pool_registration", POOL_DEPOSIT_LOVELACE);
      case 4 -> new Certificate("pool_retirement", 0);
      case 7 -> new Certificate("reg_cert", fields.field(2).unsignedLong());
      case 8 -> new Certificate("unreg_cert", 0);
      case 9 -> new Certificate("vote_deleg_cert", 0);
      case 10 -> new Certificate("stake_vote_deleg_cert", 0);
      case 11 -> new Certificate("stake_reg_deleg_cert", fields.field(3).unsignedLong());
      case 12 -> new Certificate("vote_reg_deleg_cert", fields.field(3).unsignedLong());
      case 13 -> new Certificate("stake_vote_reg_deleg_cert", fields.field(4).unsignedLong());
      case 14 -> new Certificate("auth_committee_hot_cert", 0);
      case 15 -> new Certificate("resign_committee_cold_cert", 0);
      case 16 -> new Certificate("reg_drep_cert", fields.field(2).unsignedLong());
      case 17 -> new Certificate("unreg_drep_cert", 0);
      case 18 -> new Certificate("update_drep_cert", 0);
      default -> throw new IllegalArgumentException("a certificate is of the unknown kind " + tag);
    };
  }
}
