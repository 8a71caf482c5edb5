package dev.sideflow.sdk;

import java.util.Arrays;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * A key in this process. Derived keys have no seed, so all are kept as a scalar and a nonce key.
 */
final class ExpandedKey implements SigningKey {
  static final int BYTES = Ed25519.ExpandedKey.EXPANDED_KEY_SIZE;

  private final byte[] expanded;
  private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];

  /** Takes the key from the start of {@code bytes}. */
  ExpandedKey(byte[] bytes) {
    expanded = Arrays.copyOf(bytes, BYTES);
    Ed25519.ExpandedKey.generatePublicKey(expanded, 0, publicKey, 0);
  }

  static ExpandedKey fromSeed(byte[] seed) {
    byte[] expanded = new byte[BYTES];
    Ed25519.ExpandedKey.expandPrivateKey(seed, 0, expanded, 0);
    return new ExpandedKey(expanded);
  }

  @Override
  public byte[] publicKey() {
    return publicKey.clone();
  }

  @Override
  public byte[] sign(byte[] txHash) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.ExpandedKey.sign(expanded, 0, publicKey, 0, txHash, 0, txHash.length, signature, 0);
    return signature;
  }
}
