package dev.sideflow.sdk;

/** Stands in for an exception that was thrown in another process, or too long ago to be kept. */
public final class ReportedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String type;

  ReportedException(String type, String message, Throwable cause) {
    super(message, cause, true, false);
    this.type = type;
  }

  /** The class or type name of the original. */
  public String type() {
    return type;
  }

  @Override
  public String toString() {
    return type + ": " + getMessage();
  }
}
