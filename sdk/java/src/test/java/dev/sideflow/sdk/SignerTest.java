package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.sideflow.v1.KeyScope;
import dev.sideflow.v1.SignCallback;
import dev.sideflow.v1.Witness;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignerTest {
  private static final String PLAIN = "PaymentSigningKeyShelley_ed25519";

  @TempDir Path folder;

  record Vectors(String bodyHex, String txHash, List<Vector> keys) {}

  record Vector(
      String type,
      String cborHex,
      String keyHash,
      String testnetAddress,
      String mainnetAddress,
      String publicKey,
      String signature) {}

  static List<Vector> keys() throws IOException {
    return vectors().keys();
  }

  @ParameterizedTest(name = "key {index}")
  @MethodSource("keys")
  void givesTheAddressesHashAndWitnessThatCslDoes(Vector vector) throws Exception {
    SigningKey key = read(vector.type(), vector.cborHex());
    Signer signer = Signer.builder(Network.TESTNET).paymentKey(key).build();
    assertEquals(vector.testnetAddress(), signer.address());
    assertEquals(
        vector.mainnetAddress(), Signer.builder(Network.MAINNET).paymentKey(key).build().address());
    assertEquals(vector.keyHash(), signer.describe("account://a").getKeys(0).getKeyHash());
    assertEquals(List.of(witness(vector)), signer.sign(request().build()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void readsAKeyFileThatHasAByteOrderMark(Charset charset) throws Exception {
    Vector vector = keys().get(0);
    String text = "\uFEFF" + Json.write(Map.of("type", vector.type(), "cborHex", vector.cborHex()));
    SigningKey key = SigningKey.read(Files.writeString(folder.resolve("key.skey"), text, charset));
    assertEquals(vector.publicKey(), HexFormat.of().formatHex(key.publicKey()));
  }

  @Test
  void signsWithTheKeysOfTheAskedScopesOnly() throws Exception {
    Vector stake = keys().get(1);
    Signer signer =
        plainSigner().key(KeyScope.KEY_SCOPE_STAKE, read(stake.type(), stake.cborHex())).build();
    assertEquals(
        List.of(witness(stake)),
        signer.sign(request().setScopes(0, KeyScope.KEY_SCOPE_STAKE).build()));
    assertRefused(
        "has no key for [KEY_SCOPE_DREP]", signer, request().setScopes(0, KeyScope.KEY_SCOPE_DREP));
  }

  @Test
  void refusesAHashThatIsNotTheBodys() throws Exception {
    assertRefused(
        "The body hashes to", plainSigner().build(), request().setTxHash("00".repeat(32)));
  }

  @Test
  void refusesWhatIsNotApproved() throws Exception {
    assertRefused("did not approve", plainSigner().approval(request -> false).build(), request());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void neitherSignsNorRefusesWhatWasWithdrawnDuringApproval(boolean verdict) throws Exception {
    Signer signer =
        plainSigner()
            .approval(
                request -> {
                  Thread.currentThread().interrupt();
                  return verdict;
                })
            .build();
    assertThrows(InterruptedException.class, () -> signer.sign(request().build()));
  }

  @Test
  void namesWhatIsWrongWithAFileWithoutQuotingTheKey() throws Exception {
    String secret = "ab".repeat(32);
    Vector extended = keys().get(1);
    String mismatched = extended.cborHex().replace(extended.publicKey(), secret);
    Path bare = Files.writeString(folder.resolve("bare.skey"), secret);
    Map<String, Executable> reads =
        Map.of(
            "is not a cardano-cli key file", () -> SigningKey.read(bare),
            "give an Ed25519 signing key",
                () -> read("PaymentVerificationKeyShelley_ed25519", "5820" + secret),
            "must hold 32 bytes", () -> read(PLAIN, "5820" + secret + "00"),
            "does not belong to its secret key", () -> read(extended.type(), mismatched));
    reads.forEach(
        (expected, read) -> {
          IOException failure = assertThrows(IOException.class, read);
          assertTrue(failure.getMessage().contains(expected), failure.getMessage());
          assertFalse(failure.getMessage().contains("abab"));
          assertNull(failure.getCause());
        });
  }

  private static Vectors vectors() throws IOException {
    return Json.bind(
        Json.readObject(Files.readString(Path.of("src/test/resources/csl-vectors.json"))),
        Vectors.class);
  }

  private SigningKey read(String type, String cborHex) throws IOException {
    String text = Json.write(Map.of("type", type, "cborHex", cborHex));
    return SigningKey.read(Files.writeString(folder.resolve("key.skey"), text));
  }

  private Signer.Builder plainSigner() throws IOException {
    return Signer.builder(Network.TESTNET).paymentKey(read(PLAIN, keys().get(0).cborHex()));
  }

  private static SignCallback.Builder request() throws IOException {
    return SignCallback.newBuilder()
        .addScopes(KeyScope.KEY_SCOPE_PAYMENT)
        .setBodyCbor(ByteString.fromHex(vectors().bodyHex()))
        .setTxHash(vectors().txHash());
  }

  private static Witness witness(Vector vector) {
    return Witness.newBuilder()
        .setPublicKey(ByteString.fromHex(vector.publicKey()))
        .setSignature(ByteString.fromHex(vector.signature()))
        .build();
  }

  private static void assertRefused(String reason, Signer signer, SignCallback.Builder request) {
    String message =
        assertThrows(RefusedException.class, () -> signer.sign(request.build())).getMessage();
    assertTrue(message.contains(reason), message);
  }
}
