package dev.sideflow.sdk;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The two keys behind one address of a wallet. Give them to {@link Signer.Builder#wallet}. */
public record WalletKeys(SigningKey payment, SigningKey stake) {
  private static final int PURPOSE = 1852;
  private static final int COIN_TYPE = 1815;
  private static final int PAYMENT_ROLE = 0;
  private static final int STAKE_ROLE = 2;

  public WalletKeys {
    Objects.requireNonNull(payment, "payment");
    Objects.requireNonNull(stake, "stake");
  }

  /** The keys of the first address that a wallet shows for this phrase. */
  public static WalletKeys fromMnemonic(String phrase) {
    return fromMnemonic(phrase, "", 0, 0);
  }

  /**
   * Derives keys by CIP-1852 from an Icarus master key, as software wallets do. Capitals,
   * punctuation, line ends and numbering in the phrase make no difference.
   *
   * @param passphrase the mnemonic's optional second factor, and not a wallet's spending password.
   *     It is used exactly as given, and any other text gives another wallet.
   * @param account from 0. All addresses of an account have the same stake key.
   * @param index from 0
   * @throws IllegalArgumentException for a phrase that is not valid, which it never quotes
   */
  public static WalletKeys fromMnemonic(String phrase, String passphrase, int account, int index) {
    if (account < 0 || index < 0) {
      throw new IllegalArgumentException(
          "The account is %d and the index %d; neither may be negative".formatted(account, index));
    }
    TreeKey accountKey =
        TreeKey.master(Mnemonic.entropyOf(phrase), passphrase)
            .hardenedChild(PURPOSE)
            .hardenedChild(COIN_TYPE)
            .hardenedChild(account);
    return new WalletKeys(
        accountKey.child(PAYMENT_ROLE).child(index).signingKey(),
        accountKey.child(STAKE_ROLE).child(0).signingKey());
  }

  /** As {@link #fromMnemonic(String)}, from a text file that holds the phrase and nothing else. */
  public static WalletKeys readMnemonic(Path file) throws IOException {
    return readMnemonic(file, "", 0, 0);
  }

  /** As {@link #fromMnemonic(String, String, int, int)}, from such a file. */
  public static WalletKeys readMnemonic(Path file, String passphrase, int account, int index)
      throws IOException {
    byte[] content = Files.readAllBytes(file);
    // Windows tools may write UTF-16, whose byte order mark no text in UTF-8 begins with.
    boolean isUtf16 = content.length > 0 && Byte.toUnsignedInt(content[0]) >= 0xfe;
    String phrase = new String(content, isUtf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
    try {
      return fromMnemonic(phrase, passphrase, account, index);
    } catch (IllegalArgumentException invalid) {
      throw new IOException(file + ": " + invalid.getMessage(), invalid);
    }
  }
}
