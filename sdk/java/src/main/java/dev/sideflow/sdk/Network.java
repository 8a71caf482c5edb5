package dev.sideflow.sdk;

import org.bouncycastle.util.Arrays;

/** Which chain an address is for. */
public enum Network {
  MAINNET("addr", 0x61),
  /** Preprod, preview and the devnet. */
  TESTNET("addr_test", 0x60);

  private final String prefix;

  /** An address's first byte holds its kind and its network. */
  private final byte enterpriseHeader;

  Network(String prefix, int enterpriseHeader) {
    this.prefix = prefix;
    this.enterpriseHeader = (byte) enterpriseHeader;
  }

  String enterpriseAddress(byte[] keyHash) {
    return Bech32.encode(prefix, Arrays.prepend(keyHash, enterpriseHeader));
  }
}
