package dev.sideflow.sdk;

/**
 * Throw it from a signer, a resolver or a chain provider to say no for good. Any other exception
 * from them means "try again later".
 */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RefusedException(String reason) {
    super(reason);
  }
}
