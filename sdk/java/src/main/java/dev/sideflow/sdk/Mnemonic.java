package dev.sideflow.sdk;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.bouncycastle.util.BigIntegers;

/**
 * Reads a BIP-39 phrase as people save it: in any case, with any punctuation, and perhaps numbered.
 * Its errors give positions and never words, since they end up in logs.
 */
final class Mnemonic {
  /** In alphabetical order. A word stands for its place in the list. */
  static final List<String> ENGLISH = readWordList();

  private static final int WORD_BITS = 11;
  private static final Pattern WORD_OR_NUMBER = Pattern.compile("\\p{L}+|\\p{Nd}+");
  private static final Pattern POSITION = Pattern.compile("\\d{1,9}");

  private Mnemonic() {}

  static byte[] entropyOf(String phrase) {
    if (phrase.indexOf(0) >= 0) {
      throw new IllegalArgumentException(
          "The mnemonic looks like UTF-16 that was read as UTF-8; save it as UTF-8");
    }
    String plain = Normalizer.normalize(phrase, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    List<String> tokens = WORD_OR_NUMBER.matcher(plain).results().map(MatchResult::group).toList();
    List<String> ordered = inNumberedOrder(tokens).orElse(tokens);
    List<String> words = ordered.stream().filter(Mnemonic::isWord).toList();
    for (int index = 0; index < words.size(); index++) {
      if (Collections.binarySearch(ENGLISH, words.get(index)) < 0) {
        throw new IllegalArgumentException(
            "Word %d of the mnemonic is not in BIP-39's English list".formatted(index + 1));
      }
    }
    if (words.size() < ordered.size()) {
      throw new IllegalArgumentException(
          "The mnemonic's numbers must go from 1 to its count of words, with one before each word");
    }
    if (!List.of(12, 15, 18, 21, 24).contains(words.size())) {
      throw new IllegalArgumentException(
          "The mnemonic has %d words, and must have 12, 15, 18, 21 or 24".formatted(words.size()));
    }
    return withoutChecksum(words);
  }

  /** Sorts the words of a numbered list, which a wallet may have shown in columns. */
  private static Optional<List<String>> inNumberedOrder(List<String> tokens) {
    if (tokens.size() % 2 != 0) {
      return Optional.empty();
    }
    String[] words = new String[tokens.size() / 2];
    for (int at = 0; at < tokens.size(); at += 2) {
      int number =
          POSITION.matcher(tokens.get(at)).matches() ? Integer.parseInt(tokens.get(at)) : 0;
      String word = tokens.get(at + 1);
      if (number < 1 || number > words.length || words[number - 1] != null || !isWord(word)) {
        return Optional.empty();
      }
      words[number - 1] = word;
    }
    return Optional.of(List.of(words));
  }

  private static boolean isWord(String token) {
    return Character.isLetter(token.codePointAt(0));
  }

  /** Every three words hold four bytes of entropy, and one bit of the checksum that follows it. */
  private static byte[] withoutChecksum(List<String> words) {
    BigInteger bits = BigInteger.ZERO;
    for (String word : words) {
      bits =
          bits.shiftLeft(WORD_BITS).or(BigInteger.valueOf(Collections.binarySearch(ENGLISH, word)));
    }
    int checksumBits = words.size() / 3;
    byte[] entropy =
        BigIntegers.asUnsignedByteArray(4 * checksumBits, bits.shiftRight(checksumBits));
    int checksum = Byte.toUnsignedInt(Hashes.sha256(entropy)[0]) >> (Byte.SIZE - checksumBits);
    if (checksum != (bits.intValue() & ((1 << checksumBits) - 1))) {
      throw new IllegalArgumentException(
          "The mnemonic's checksum is wrong: a word is mistaken or out of place");
    }
    return entropy;
  }

  private static List<String> readWordList() {
    try (InputStream list = Mnemonic.class.getResourceAsStream("bip39-english.txt")) {
      return new String(list.readAllBytes(), StandardCharsets.US_ASCII).lines().toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
