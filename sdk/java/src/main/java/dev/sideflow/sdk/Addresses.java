package dev.sideflow.sdk;

import java.math.BigInteger;
import org.bouncycastle.util.Arrays;

/** Writes addresses. The first byte holds the kind and the network, in four bits each (CIP-19). */
final class Addresses {
  private static final int BASE_KIND = 0;
  private static final int ENTERPRISE_KIND = 6;
  private static final int BYRON_KIND = 8;
  private static final int REWARD_KIND = 14;
  private static final String BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

  /** Far more than any real address has. Writing one takes time by the square of its length. */
  private static final int MAX_BYTES = 256;

  private Addresses() {}

  static String base(Network network, SigningKey payment, SigningKey stake) {
    byte[] keyHashes =
        Arrays.concatenate(Hashes.ofKey(payment.publicKey()), Hashes.ofKey(stake.publicKey()));
    return payment(Arrays.prepend(keyHashes, (byte) (BASE_KIND << 4 | network.id)));
  }

  static String enterprise(Network network, SigningKey payment) {
    byte[] keyHash = Hashes.ofKey(payment.publicKey());
    return payment(Arrays.prepend(keyHash, (byte) (ENTERPRISE_KIND << 4 | network.id)));
  }

  static String payment(byte[] address) {
    if (address.length <= Hashes.KEY_HASH_BYTES
        || address.length > MAX_BYTES
        || kindOf(address) > BYRON_KIND) {
      throw new IllegalArgumentException("an output does not have a payment address");
    }
    return kindOf(address) == BYRON_KIND ? base58(address) : bech32("addr", address);
  }

  static String reward(byte[] address) {
    if (address.length != 1 + Hashes.KEY_HASH_BYTES || kindOf(address) < REWARD_KIND) {
      throw new IllegalArgumentException("a withdrawal does not have a stake address");
    }
    return bech32("stake", address);
  }

  /** Takes a payment address. */
  static boolean isAtScript(byte[] address) {
    return kindOf(address) % 2 == 1;
  }

  private static int kindOf(byte[] address) {
    return Byte.toUnsignedInt(address[0]) >> 4;
  }

  private static String bech32(String prefix, byte[] address) {
    boolean isMainnet = (address[0] & 0x0f) == Network.MAINNET.id;
    return Bech32.encode(isMainnet ? prefix : prefix + "_test", address);
  }

  /** A Byron address never begins with a zero byte, which base58 would have to keep. */
  private static String base58(byte[] address) {
    var radix = BigInteger.valueOf(BASE58.length());
    var text = new StringBuilder();
    for (var rest = new BigInteger(1, address); rest.signum() > 0; rest = rest.divide(radix)) {
      text.append(BASE58.charAt(rest.mod(radix).intValue()));
    }
    return text.reverse().toString();
  }
}
