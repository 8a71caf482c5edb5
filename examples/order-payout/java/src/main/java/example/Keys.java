package example;

import dev.sideflow.sdk.Json;
import dev.sideflow.sdk.Network;
import dev.sideflow.sdk.Signer;
import dev.sideflow.sdk.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The example's keys, one to a file. */
final class Keys {
  record KeyFile(String type, String description, String cborHex) {}

  private Keys() {}

  /** Signs with FOLDER/NAME.skey, which it makes if there is none. */
  static Signer loadSigner(Path folder, String name) throws IOException {
    Path file = folder.resolve(name + ".skey");
    if (Files.notExists(file)) {
      Files.createDirectories(folder);
      generate(file);
    }
    return Signer.builder(Network.TESTNET)
        .paymentKey(SigningKey.read(file))
        // The place for your own rules: return false, and nothing is signed.
        .approval(
            request -> {
              System.out.println(
                  "The %s key signs step %s: %s"
                      .formatted(name, request.getStepId(), request.getTxHash()));
              return true;
            })
        .build();
  }

  /** Does what {@code cardano-cli address key-gen} would. */
  private static void generate(Path file) throws IOException {
    byte[] seed = new byte[32];
    new SecureRandom().nextBytes(seed);
    String cborHex = "5820" + HexFormat.of().formatHex(seed);
    var key = new KeyFile("PaymentSigningKeyShelley_ed25519", "Payment Signing Key", cborHex);
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.writeString(file, Json.write(key));
  }
}
