package dev.sideflow.sdk;

import static dev.sideflow.sdk.SharedVectors.BODIES;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.sideflow.v1.KeyScope;
import dev.sideflow.v1.SignCallback;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BodyTest {
  private final AtomicReference<Body> seen = new AtomicReference<>();
  private final Signer.Builder signer =
      Signer.builder(Network.TESTNET).paymentKey(ExpandedKey.fromSeed(new byte[32]));

  @Test
  void showsTheApprovalWhatABodyDoes() throws Exception {
    for (var vector : BODIES.bodies()) {
      Signer.builder(Network.TESTNET)
          .paymentKey(ExpandedKey.fromSeed(new byte[32]))
          .address(vector.address())
          .ownAddresses(vector.ownAddresses().toArray(String[]::new))
          .bodyApproval(this::approve)
          .build()
          .sign(request(vector.bodyCbor()));
      assertEquals(vector.body(), asInVectors(seen.get()), vector.name());
    }
  }

  @Test
  void refusesAnUnreadableBodyWithoutAsking() {
    String hugeOutput = "82581d60" + "33".repeat(28) + "1b4000000000000000";
    String wrapsAround = "a300800184" + hugeOutput.repeat(4) + "0201";
    Signer careful = signer.bodyApproval(this::approve).build();
    Stream.concat(
            BODIES.unreadable().stream().map(SharedVectors.Encoded::bodyCbor),
            Stream.of(wrapsAround))
        .forEach(
            body -> {
              var refusal =
                  assertThrows(RefusedException.class, () -> careful.sign(request(body)), body);
              assertTrue(refusal.getMessage().contains("cannot read the body"));
              assertNull(seen.get());
            });
  }

  @Test
  void signsOnlyIfBothKindsOfApprovalAgree() {
    SignCallback request = request(BODIES.bodies().get(0).bodyCbor());
    for (boolean first : List.of(true, false)) {
      Signer split = signer.approval(any -> first).bodyApproval((any, body) -> !first).build();
      assertThrows(RefusedException.class, () -> split.sign(request));
    }
  }

  @Test
  void stillShowsEveryRequestToAnApprovalThatTakesNoBody() throws Exception {
    assertEquals(1, signer.approval(request -> true).build().sign(request("80")).size());
  }

  private boolean approve(SignCallback request, Body body) {
    seen.set(body);
    return true;
  }

  private static SignCallback request(String bodyHex) {
    byte[] body = HexFormat.of().parseHex(bodyHex);
    return SignCallback.newBuilder()
        .addScopes(KeyScope.KEY_SCOPE_PAYMENT)
        .setBodyCbor(ByteString.copyFrom(body))
        .setTxHash(HexFormat.of().formatHex(Hashes.ofBody(body)))
        .build();
  }

  /** There, a record is a map, and an amount or a slot is a string. */
  private static Object asInVectors(Object value) {
    var fields = new HashMap<Object, Object>();
    if (value instanceof Record) {
      for (RecordComponent field : value.getClass().getRecordComponents()) {
        fields.put(
            field.getName(),
            asInVectors(assertDoesNotThrow(() -> field.getAccessor().invoke(value))));
      }
      return fields;
    }
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, each) -> fields.put(key, asInVectors(each)));
      return fields;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(BodyTest::asInVectors).toList();
    }
    if (value instanceof OptionalLong slot) {
      return slot.isPresent() ? Long.toString(slot.getAsLong()) : null;
    }
    return value instanceof Integer || value instanceof Boolean ? value : value.toString();
  }
}
