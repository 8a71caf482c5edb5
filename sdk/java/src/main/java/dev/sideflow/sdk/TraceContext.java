package dev.sideflow.sdk;

/** The W3C trace context of a callback: that of the call that started its run. */
public final class TraceContext {
  private static final ThreadLocal<String> CURRENT = ThreadLocal.withInitial(() -> "");

  private TraceContext() {}

  /** The {@code traceparent} of the callback that this thread runs. Empty if there is none. */
  public static String traceparent() {
    return CURRENT.get();
  }

  static void set(String traceparent) {
    CURRENT.set(traceparent);
  }
}
