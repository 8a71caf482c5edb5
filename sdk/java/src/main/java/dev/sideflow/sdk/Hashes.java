package dev.sideflow.sdk;

import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** The hashes that keys and bodies need. */
final class Hashes {
  static final int KEY_HASH_BYTES = 28;

  private Hashes() {}

  static byte[] ofKey(byte[] publicKey) {
    return hash(new Blake2bDigest(KEY_HASH_BYTES * Byte.SIZE), publicKey);
  }

  static byte[] ofBody(byte[] bodyCbor) {
    return hash(new Blake2bDigest(256), bodyCbor);
  }

  static byte[] sha256(byte[] bytes) {
    return hash(new SHA256Digest(), bytes);
  }

  private static byte[] hash(Digest digest, byte[] bytes) {
    digest.update(bytes, 0, bytes.length);
    byte[] hash = new byte[digest.getDigestSize()];
    digest.doFinal(hash, 0);
    return hash;
  }
}
