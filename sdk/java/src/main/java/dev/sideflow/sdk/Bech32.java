package dev.sideflow.sdk;

import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The encoding of BIP 173. The Java libraries that have it are whole Bitcoin or Cardano stacks. */
final class Bech32 {
  private static final String ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
  private static final int[] GENERATOR = {
    0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3
  };
  private static final int WORD_BITS = 5;
  private static final int WORD_MASK = 31;
  private static final int CHECKSUM_WORDS = 6;

  private Bech32() {}

  static String encode(String prefix, byte[] bytes) {
    int bits = bytes.length * Byte.SIZE;
    int paddingBits = Math.floorMod(-bits, WORD_BITS);
    int[] data =
        words(new BigInteger(1, bytes).shiftLeft(paddingBits), (bits + paddingBits) / WORD_BITS);
    int remainder =
        Stream.of(
                prefix.chars().map(letter -> letter >> WORD_BITS),
                IntStream.of(0),
                prefix.chars().map(letter -> letter & WORD_MASK),
                IntStream.of(data),
                IntStream.of(new int[CHECKSUM_WORDS]))
            .flatMapToInt(words -> words)
            .reduce(1, Bech32::absorb);
    int[] checksum = words(BigInteger.valueOf(remainder ^ 1), CHECKSUM_WORDS);
    var text = new StringBuilder(prefix).append('1');
    IntStream.concat(IntStream.of(data), IntStream.of(checksum))
        .forEach(word -> text.append(ALPHABET.charAt(word)));
    return text.toString();
  }

  /** Cuts a number into words, the most significant first. */
  private static int[] words(BigInteger number, int count) {
    return IntStream.rangeClosed(1, count)
        .map(place -> number.shiftRight((count - place) * WORD_BITS).intValue() & WORD_MASK)
        .toArray();
  }

  private static int absorb(int remainder, int word) {
    int next = (remainder & 0x1ffffff) << WORD_BITS ^ word;
    for (int bit = 0; bit < GENERATOR.length; bit++) {
      next ^= (remainder >> (25 + bit) & 1) * GENERATOR[bit];
    }
    return next;
  }
}
