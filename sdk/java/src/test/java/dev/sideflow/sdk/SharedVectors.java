package dev.sideflow.sdk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The files that every kit's tests read. */
final class SharedVectors {
  static final Mnemonics MNEMONICS = read("mnemonics.json", Mnemonics.class);
  static final Bodies BODIES = read("bodies.json", Bodies.class);

  private SharedVectors() {}

  record Mnemonics(String signedHash, List<Keys> keys, List<Text> spellings, List<Text> refused) {}

  record Keys(
      String phrase,
      String passphrase,
      int account,
      int index,
      String mainnetAddress,
      String testnetAddress,
      String paymentPublicKey,
      String paymentSignature,
      String stakePublicKey,
      String stakeSignature) {}

  record Text(String name, String text, String error) {}

  record Bodies(List<Encoded> bodies, List<Encoded> unreadable) {}

  record Encoded(
      String name,
      String address,
      List<String> ownAddresses,
      String bodyCbor,
      Map<String, Object> body) {}

  private static <T> T read(String name, Class<T> type) {
    try {
      return Json.bind(
          Json.readObject(Files.readString(Path.of("../../test/sdk/vectors", name))), type);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
