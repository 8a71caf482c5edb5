package dev.sideflow.sdk;

/** Which chain an address is for. */
public enum Network {
  MAINNET(1),
  /** Preprod, preview and the devnet. */
  TESTNET(0);

  final int id;

  Network(int id) {
    this.id = id;
  }
}
