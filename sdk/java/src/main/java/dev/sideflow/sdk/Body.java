package dev.sideflow.sdk;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A transaction's body as the kit has decoded it, from the very bytes that it signs. Tokens are
 * keyed by unit, which is the policy id followed by the asset name, in hex.
 *
 * @param inputs the outputs that it spends, as {@code HASH#INDEX}. A body does not say what they
 *     hold.
 * @param outflow the most that it can cost the signer, whatever its inputs hold. That is the
 *     greater of two sums. If it succeeds: the outputs that are not own, the fee, the deposits, the
 *     donation and what is burnt. If a script fails: the collateral, and the collateral's return if
 *     that is not own.
 * @param depositLovelace of certificates and proposals. Refunds are not subtracted. A registration
 *     that states no deposit counts as on the public networks: 2 ada, or 500 for a pool.
 * @param donationLovelace a gift to the treasury
 * @param collateralLovelace what is forfeited if a script fails
 * @param withdrawals lovelace by stake address
 * @param mint a burn is negative
 * @param certificates their kinds in order, by the names in Conway's CDDL, such as {@code
 *     stake_delegation}
 * @param validToSlot the first slot in which it can no longer be included, if it expires
 */
public record Body(
    List<String> inputs,
    List<Output> outputs,
    Value outflow,
    long feeLovelace,
    long depositLovelace,
    long donationLovelace,
    long collateralLovelace,
    Map<String, Long> withdrawals,
    Map<String, BigInteger> mint,
    List<String> certificates,
    int proposalCount,
    int voteCount,
    OptionalLong validToSlot) {

  /**
   * One output of a body.
   *
   * @param address in bech32, or in base58 for Byron
   * @param isOwn whether the address is exactly the signer's or one of its {@code ownAddresses}. An
   *     output at a script with a datum never is, since the datum may say who can spend it.
   */
  public record Output(
      String address,
      long lovelace,
      Map<String, BigInteger> tokens,
      boolean hasDatum,
      boolean isOwn) {}

  /** An amount of ada and tokens. */
  public record Value(long lovelace, Map<String, BigInteger> tokens) {}
}
