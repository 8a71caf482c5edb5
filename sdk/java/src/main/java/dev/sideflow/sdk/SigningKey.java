package dev.sideflow.sdk;

import java.io.IOException;
import java.nio.file.Path;

/** An Ed25519 key, wherever it is kept: a file, a KMS, a hardware module. */
public interface SigningKey {
  /** Gives the 32 bytes of the public key. */
  byte[] publicKey();

  /** Gives the 64-byte signature on a transaction's 32-byte hash. */
  byte[] sign(byte[] txHash) throws Exception;

  /** Reads a key, plain or extended, as {@code cardano-cli} writes it. No error quotes the key. */
  static SigningKey read(Path file) throws IOException {
    return KeyFile.read(file);
  }
}
