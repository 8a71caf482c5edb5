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

/** Reads the key files of {@code cardano-cli}. */
final class KeyFile {
  /** A verification key is as long as a plain signing key, so only the type tells them apart. */
  private static final Pattern SIGNING_KEY_TYPE =
      Pattern.compile(".*SigningKey(Shelley)?_ed25519(_bip32)?");

  private static final int SEED_BYTES = 32;

  /** The expanded key, and then the public key and a chain code of 32 bytes each. */
  private static final int EXTENDED_BYTES = 128;

  private KeyFile() {}

  static SigningKey read(Path file) throws IOException {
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
        : ExpandedKey.fromSeed(byteString(file, cborHex, SEED_BYTES));
  }

  private static SigningKey fromExtended(Path file, byte[] bytes) throws IOException {
    var key = new ExpandedKey(bytes);
    int publicEnd = ExpandedKey.BYTES + Ed25519.PUBLIC_KEY_SIZE;
    if (!Arrays.equals(key.publicKey(), Arrays.copyOfRange(bytes, ExpandedKey.BYTES, publicEnd))) {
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
