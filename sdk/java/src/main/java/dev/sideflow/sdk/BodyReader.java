package dev.sideflow.sdk;

import dev.sideflow.sdk.Body.Output;
import dev.sideflow.sdk.Body.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Works out, by Conway's CDDL, what a body means for the signer that has these addresses. */
record BodyReader(Set<String> ownAddresses) {
  private static final int INPUTS = 0;
  private static final int OUTPUTS = 1;
  private static final int FEE = 2;
  private static final int VALID_TO_SLOT = 3;
  private static final int CERTIFICATES = 4;
  private static final int WITHDRAWALS = 5;
  private static final int MINT = 9;
  private static final int COLLATERAL_INPUTS = 13;
  private static final int COLLATERAL_RETURN = 16;
  private static final int TOTAL_COLLATERAL = 17;
  private static final int VOTES = 19;
  private static final int PROPOSALS = 20;
  private static final int DONATION = 22;

  /** Those above, and those that move nothing. */
  private static final Set<Integer> BODY_FIELDS =
      Set.of(0, 1, 2, 3, 4, 5, 7, 8, 9, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22);

  /** An address, a value, a datum and a script, by key or in the older form by place. */
  private static final Set<Integer> OUTPUT_FIELDS = Set.of(0, 1, 2, 3);

  /** Throws a {@link RefusedException} unless it understands the whole body. */
  Body read(byte[] bodyCbor) {
    try {
      return body(Cbor.decode(bodyCbor, "the body").withOnly(BODY_FIELDS));
    } catch (IllegalArgumentException | ArithmeticException fault) {
      // Sums must not wrap around, or a huge payment would pass for a small one.
      throw new RefusedException("The signer cannot read the body: " + fault.getMessage());
    }
  }

  private Body body(Cbor fields) {
    if (fields.isList()) {
      throw new IllegalArgumentException("it is not a map");
    }
    if (fields.optional(COLLATERAL_INPUTS).isPresent()
        && fields.optional(TOTAL_COLLATERAL).isEmpty()) {
      throw new IllegalArgumentException("it does not state how much collateral it puts up");
    }
    List<Output> outputs =
        fields.field(OUTPUTS).list("an output").stream().map(this::output).toList();
    List<Certificate> certificates =
        items(fields, CERTIFICATES, "a certificate").map(Certificate::read).toList();
    List<Cbor> proposals = items(fields, PROPOSALS, "a proposal").toList();
    long fee = fields.field(FEE).unsignedLong();
    long deposit =
        LongStream.concat(
                certificates.stream().mapToLong(Certificate::depositLovelace),
                proposals.stream().mapToLong(proposal -> proposal.field(0).unsignedLong()))
            .reduce(0, Math::addExact);
    long donation = fields.optional(DONATION).map(Cbor::unsignedLong).orElse(0L);
    long collateral = fields.optional(TOTAL_COLLATERAL).map(Cbor::unsignedLong).orElse(0L);
    Map<String, BigInteger> mint =
        fields.optional(MINT).map(assets -> tokens(assets, Cbor::integer)).orElse(Map.of());
    var charges = new Value(Math.addExact(Math.addExact(fee, deposit), donation), burntBy(mint));
    Value ofSuccess = plusForeign(charges, outputs.stream());
    Stream<Output> collateralReturn = fields.optional(COLLATERAL_RETURN).stream().map(this::output);
    Value ofFailure = plusForeign(new Value(collateral, Map.of()), collateralReturn);
    return new Body(
        fields.field(INPUTS).list("an input").stream().map(BodyReader::input).toList(),
        outputs,
        merge(ofSuccess, ofFailure, Math::max, BigInteger::max),
        fee,
        deposit,
        donation,
        collateral,
        withdrawals(fields),
        mint,
        certificates.stream().map(Certificate::kind).toList(),
        proposals.size(),
        entries(fields, VOTES).mapToInt(voter -> voter.getValue().entries().size()).sum(),
        fields.optional(VALID_TO_SLOT).stream().mapToLong(Cbor::unsignedLong).findAny());
  }

  private static String input(Cbor fields) {
    return fields.field(0).hex() + "#" + fields.field(1).unsignedLong();
  }

  private Output output(Cbor fields) {
    byte[] addressBytes = fields.withOnly(OUTPUT_FIELDS).field(0).bytes();
    String address = Addresses.payment(addressBytes);
    Cbor value = fields.field(1);
    boolean hasDatum = fields.optional(2).isPresent();
    // Bech32 may also be written in capitals.
    boolean isListed =
        ownAddresses.contains(address) || ownAddresses.contains(address.toUpperCase(Locale.ROOT));
    return new Output(
        address,
        (value.isList() ? value.field(0) : value).unsignedLong(),
        value.isList() ? tokens(value.field(1), Cbor::unsigned) : Map.of(),
        hasDatum,
        isListed && !(hasDatum && Addresses.isAtScript(addressBytes)));
  }

  private static Map<String, BigInteger> tokens(Cbor assets, Function<Cbor, BigInteger> quantity) {
    var byUnit = new HashMap<String, BigInteger>();
    for (var policy : assets.entries()) {
      for (var asset : policy.getValue().entries()) {
        byUnit.put(policy.getKey().hex() + asset.getKey().hex(), quantity.apply(asset.getValue()));
      }
    }
    return Map.copyOf(byUnit);
  }

  private static Map<String, Long> withdrawals(Cbor fields) {
    var byAddress = new HashMap<String, Long>();
    entries(fields, WITHDRAWALS)
        .forEach(
            each ->
                byAddress.put(
                    Addresses.reward(each.getKey().bytes()), each.getValue().unsignedLong()));
    return Map.copyOf(byAddress);
  }

  private static Map<String, BigInteger> burntBy(Map<String, BigInteger> mint) {
    return mint.entrySet().stream()
        .filter(minted -> minted.getValue().signum() < 0)
        .collect(Collectors.toMap(Map.Entry::getKey, minted -> minted.getValue().negate()));
  }

  private static Value plusForeign(Value charges, Stream<Output> outputs) {
    return outputs
        .filter(output -> !output.isOwn())
        .map(output -> new Value(output.lovelace(), output.tokens()))
        .reduce(charges, (sum, next) -> merge(sum, next, Math::addExact, BigInteger::add));
  }

  private static Value merge(
      Value first, Value second, LongBinaryOperator lovelace, BinaryOperator<BigInteger> quantity) {
    var tokens = new HashMap<>(first.tokens());
    second.tokens().forEach((unit, more) -> tokens.merge(unit, more, quantity));
    return new Value(lovelace.applyAsLong(first.lovelace(), second.lovelace()), Map.copyOf(tokens));
  }

  private static Stream<Cbor> items(Cbor fields, int key, String each) {
    return fields.optional(key).stream().flatMap(list -> list.list(each).stream());
  }

  private static Stream<Map.Entry<Cbor, Cbor>> entries(Cbor fields, int key) {
    return fields.optional(key).stream().flatMap(map -> map.entries().stream());
  }
}
