package dev.sideflow.sdk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.math.ec.rfc8032.Ed25519.ExpandedKey;

/**
 * A key from a {@code cardano-cli} file. Derived keys have no seed, so both kinds are kept
 * expanded.
 */
final class FileKey implements SigningKey {
  /** A verification key is as long as a plain signing key, so only the type tells them apart. */
  private static final Pattern SIGNING_KEY_TYPE =
      Pattern.compile(".*SigningKey(Shelley)?_ed25519(_bip32)?");

  private static final int SEED_BYTES = 32;

  /** The expanded key, and then the public key and a chain code of 32 bytes each. */
  private static final int EXTENDED_BYTES = 128;

  private final byte[] expanded;
  private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];

  private FileKey(byte[] expanded) {
    this.expanded = expanded;
    ExpandedKey.generatePublicKey(expanded, 0, publicKey, 0);
  }

  static FileKey read(Path file) throws IOException {
    Map<String, Object> envelope = envelope(file);
    if (!(envelope.get("type") instanceof String type
        && envelope.get("cborHex") instanceof String cborHex)) {
      throw new IOException(
          file + " is not a cardano-cli key file, which is JSON with a \"type\" and a \"cborHex\"");
    }
    if (!SIGNING_KEY_TYPE.matcher(type).matches()) {
      throw new IOException(
          "%s holds a %s; give an Ed25519 signing key (.skey)".formatted(file, type));
    }
    return type.endsWith("_bip32")
        ? fromExtended(file, byteString(file, cborHex, EXTENDED_BYTES))
        : fromSeed(byteString(file, cborHex, SEED_BYTES));
  }

  @Override
  public byte[] publicKey() {
    return publicKey.clone();
  }

  @Override
  public byte[] sign(byte[] txHash) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    ExpandedKey.sign(expanded, 0, publicKey, 0, txHash, 0, txHash.length, signature, 0);
    return signature;
  }

  private static FileKey fromSeed(byte[] seed) {
    byte[] expanded = new byte[ExpandedKey.EXPANDED_KEY_SIZE];
    ExpandedKey.expandPrivateKey(seed, 0, expanded, 0);
    return new FileKey(expanded);
  }

  private static FileKey fromExtended(Path file, byte[] bytes) throws IOException {
    int publicAt = ExpandedKey.EXPANDED_KEY_SIZE;
    var key = new FileKey(Arrays.copyOf(bytes, publicAt));
    if (!Arrays.equals(
        key.publicKey, Arrays.copyOfRange(bytes, publicAt, publicAt + Ed25519.PUBLIC_KEY_SIZE))) {
      throw new IOException(file + " is damaged: its public key does not belong to its secret key");
    }
    return key;
  }

  private static Map<String, Object> envelope(Path file) throws IOException {
    byte[] content = Files.readAllBytes(file);
    try {
      return Objects.requireNonNullElse(Json.readObject(content), Map.of());
    } catch (IOException malformed) {
      // The parser's message would quote the file.
      return Map.of();
    }
  }

  private static byte[] byteString(Path file, String cborHex, int lengthBytes) throws IOException {
    String header = "58" + HexFormat.of().toHexDigits((byte) lengthBytes);
    if (!cborHex.matches(header + "\\p{XDigit}{" + 2 * lengthBytes + "}")) {
      throw new IOException(
          "%s is damaged: its cborHex must hold %d bytes".formatted(file, lengthBytes));
    }
    return HexFormat.of().parseHex(cborHex.substring(header.length()));
  }
}
