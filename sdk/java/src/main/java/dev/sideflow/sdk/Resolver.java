package dev.sideflow.sdk;

/** Gives something that the sidecar keeps only a reference to. */
@FunctionalInterface
public interface Resolver {
  /** Gives a secret's text, or a payload's CBOR in hex. */
  String resolve(String ref) throws Exception;
}
