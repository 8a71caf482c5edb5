package dev.sideflow.sdk;

import com.upokecenter.cbor.CBORException;
import com.upokecenter.cbor.CBORObject;
import com.upokecenter.cbor.CBORType;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An item of CBOR. Each way to read it throws {@link IllegalArgumentException} if it has another
 * shape.
 *
 * @param what names the item in such an error
 */
record Cbor(CBORObject item, String what) {
  /** Refuses trailing bytes, and a repeated key, which the ledger might read in another way. */
  static Cbor decode(byte[] bytes, String what) {
    try {
      return new Cbor(CBORObject.DecodeFromBytes(bytes), what);
    } catch (CBORException malformed) {
      throw new IllegalArgumentException(malformed.getMessage(), malformed);
    }
  }

  boolean isList() {
    return item.getType() == CBORType.Array;
  }

  List<Cbor> list(String each) {
    return as(CBORType.Array, "a list").getValues().stream()
        .map(value -> new Cbor(value, each))
        .toList();
  }

  List<Map.Entry<Cbor, Cbor>> entries() {
    return as(CBORType.Map, "a map").getEntries().stream()
        .map(entry -> Map.entry(part("a key", entry.getKey()), part("a value", entry.getValue())))
        .toList();
  }

  /** Refuses a map or a list with any other fields than these, since one might move money. */
  Cbor withOnly(Set<Integer> known) {
    long knownCount = known.stream().filter(key -> optional(key).isPresent()).count();
    if (knownCount < item.size()) {
      throw new IllegalArgumentException(what + " has a field that this kit does not know");
    }
    return this;
  }

  /** A map's field by its key, or a list's by its place. */
  Optional<Cbor> optional(int key) {
    boolean isPresent = isList() ? key < item.size() : as(CBORType.Map, "a map").ContainsKey(key);
    return isPresent ? Optional.of(part("field " + key, item.get(key))) : Optional.empty();
  }

  Cbor field(int key) {
    return optional(key)
        .orElseThrow(() -> new IllegalArgumentException(what + " lacks field " + key));
  }

  byte[] bytes() {
    return as(CBORType.ByteString, "a byte string").GetByteString();
  }

  String hex() {
    return HexFormat.of().formatHex(bytes());
  }

  BigInteger integer() {
    return new BigInteger(as(CBORType.Integer, "an integer").AsEIntegerValue().ToBytes(false));
  }

  BigInteger unsigned() {
    if (integer().signum() < 0) {
      throw new IllegalArgumentException(what + " is negative");
    }
    return integer();
  }

  long unsignedLong() {
    if (unsigned().bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(what + " is too large");
    }
    return unsigned().longValue();
  }

  private CBORObject as(CBORType type, String shape) {
    if (item.getType() != type) {
      throw new IllegalArgumentException(what + " is not " + shape);
    }
    return item;
  }

  private Cbor part(String name, CBORObject part) {
    return new Cbor(part, name + " of " + what);
  }
}
