package dev.sideflow.sdk;

import static dev.sideflow.sdk.SharedVectors.MNEMONICS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sideflow.v1.KeyScope;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WalletKeysTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final SharedVectors.Keys FIRST = MNEMONICS.keys().get(0);

  @TempDir Path folder;

  @Test
  void givesTheKeysAndAddressesOfTheVectors() throws Exception {
    for (var vector : MNEMONICS.keys()) {
      var keys =
          WalletKeys.fromMnemonic(
              vector.phrase(), vector.passphrase(), vector.account(), vector.index());
      assertEquals(vector.paymentPublicKey() + vector.paymentSignature(), witness(keys.payment()));
      assertEquals(vector.stakePublicKey() + vector.stakeSignature(), witness(keys.stake()));
      assertEquals(
          vector.mainnetAddress(), Signer.builder(Network.MAINNET).wallet(keys).build().address());
      Signer signer = Signer.builder(Network.TESTNET).wallet(keys).build();
      assertEquals(vector.testnetAddress(), signer.address());
      assertEquals(KeyScope.KEY_SCOPE_STAKE, signer.describe("").getKeys(1).getScope());
    }
  }

  @Test
  void readsAPhraseHoweverItWasTyped() {
    for (var spelling : MNEMONICS.spellings()) {
      assertEquals(
          FIRST.paymentPublicKey(),
          paymentKey(WalletKeys.fromMnemonic(spelling.text())),
          spelling.name());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileThatHasAByteOrderMark(Charset charset) throws IOException {
    Path file =
        Files.writeString(folder.resolve("phrase"), "\uFEFF" + FIRST.phrase() + "\r\n", charset);
    assertEquals(FIRST.paymentPublicKey(), paymentKey(WalletKeys.readMnemonic(file)));
  }

  @Test
  void namesWhatIsWrongWithAPhraseWithoutQuotingIt() {
    for (var refused : MNEMONICS.refused()) {
      String message =
          assertThrows(
                  IllegalArgumentException.class, () -> WalletKeys.fromMnemonic(refused.text()))
              .getMessage();
      assertTrue(message.contains(refused.error()), refused.name() + ": " + message);
      for (String word : (FIRST.phrase() + " penalti sope wall").split(" ")) {
        assertFalse(message.contains(word), message);
      }
    }
    assertThrows(
        IllegalArgumentException.class, () -> WalletKeys.fromMnemonic(FIRST.phrase(), "", 0, -1));
  }

  @Test
  void hasTheStandardsWordList() {
    byte[] list = (String.join("\n", Mnemonic.ENGLISH) + "\n").getBytes(StandardCharsets.UTF_8);
    assertEquals(
        "2f5eed53a4727b4bf8880d8f3f199efc90e58503646d9ff8eff3a2ed3b24dbda",
        HEX.formatHex(Hashes.sha256(list)));
  }

  private static String witness(SigningKey key) throws Exception {
    return HEX.formatHex(key.publicKey())
        + HEX.formatHex(key.sign(HEX.parseHex(MNEMONICS.signedHash())));
  }

  private static String paymentKey(WalletKeys keys) {
    return HEX.formatHex(keys.payment().publicKey());
  }
}
