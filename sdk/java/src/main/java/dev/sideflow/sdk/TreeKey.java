package dev.sideflow.sdk;

import java.nio.charset.StandardCharsets;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.Pack;

/** A key of BIP32-Ed25519: a scalar, a nonce key and a chain code, of 32 bytes each. */
final class TreeKey {
  private final byte[] bytes;

  private TreeKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The master key of Icarus, in CIP-3. */
  static TreeKey master(byte[] entropy, String passphrase) {
    var pbkdf2 = new PKCS5S2ParametersGenerator(new SHA512Digest());
    pbkdf2.init(passphrase.getBytes(StandardCharsets.UTF_8), entropy, 4096);
    byte[] key = ((KeyParameter) pbkdf2.generateDerivedParameters(96 * Byte.SIZE)).getKey();
    key[0] = (byte) (key[0] & 0b1111_1000);
    key[31] = (byte) (key[31] & 0b0001_1111 | 0b0100_0000);
    return new TreeKey(key);
  }

  ExpandedKey signingKey() {
    return new ExpandedKey(bytes);
  }

  TreeKey hardenedChild(int index) {
    return child(0, part(bytes, 0, 64), index | Integer.MIN_VALUE);
  }

  TreeKey child(int index) {
    return child(2, signingKey().publicKey(), index);
  }

  private TreeKey child(int keyTag, byte[] parent, int index) {
    byte[] offsets = mac(keyTag, parent, index);
    return new TreeKey(
        Arrays.concatenate(
            addTimes(part(bytes, 0, 32), part(offsets, 0, 28), 8),
            addTimes(part(bytes, 32, 64), part(offsets, 32, 64), 1),
            part(mac(keyTag + 1, parent, index), 32, 64)));
  }

  private byte[] mac(int tag, byte[] parent, int index) {
    byte[] message =
        Arrays.concatenate(new byte[] {(byte) tag}, parent, Pack.intToLittleEndian(index));
    var hmac = new HMac(new SHA512Digest());
    hmac.init(new KeyParameter(part(bytes, 64, 96)));
    hmac.update(message, 0, message.length);
    byte[] mac = new byte[hmac.getMacSize()];
    hmac.doFinal(mac, 0);
    return mac;
  }

  /** Gives base + offset * factor. They are little-endian, and the sum wraps at base's length. */
  private static byte[] addTimes(byte[] base, byte[] offset, int factor) {
    byte[] padded = Arrays.copyOf(offset, base.length);
    byte[] sum = new byte[base.length];
    int carry = 0;
    for (int at = 0; at < base.length; at++) {
      carry += Byte.toUnsignedInt(base[at]) + Byte.toUnsignedInt(padded[at]) * factor;
      sum[at] = (byte) carry;
      carry >>= Byte.SIZE;
    }
    return sum;
  }

  private static byte[] part(byte[] whole, int from, int to) {
    return Arrays.copyOfRange(whole, from, to);
  }
}
