package dev.sideflow.sdk;

import dev.sideflow.v1.Thrown;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Turns exceptions into data and back, remembering the latest so that a handler gets the very one
 * that was thrown.
 */
final class Exceptions {
  /** The sidecar keeps no more. This also ends a chain that loops. */
  private static final int MAX_CAUSES = 16;

  /** A handler is asked at once, so few are needed; the rest only cost memory. */
  private static final int MAX_REMEMBERED = 1_024;

  private final Map<String, Throwable> byToken = new LinkedHashMap<>();

  Thrown capture(Throwable exception) {
    String token = UUID.randomUUID().toString();
    remember(token, exception);
    return describe(exception, MAX_CAUSES).setToken(token).build();
  }

  synchronized Throwable revive(Thrown thrown) {
    Throwable original = byToken.get(thrown.getToken());
    if (original != null) {
      return original;
    }
    Throwable cause = thrown.hasCause() ? revive(thrown.getCause()) : null;
    return new ReportedException(thrown.getType(), thrown.getMessage(), cause);
  }

  private synchronized void remember(String token, Throwable exception) {
    byToken.put(token, exception);
    if (byToken.size() > MAX_REMEMBERED) {
      byToken.remove(byToken.keySet().iterator().next());
    }
  }

  private static Thrown.Builder describe(Throwable exception, int causesLeft) {
    String type =
        exception instanceof ReportedException reported
            ? reported.type()
            : exception.getClass().getName();
    var thrown =
        Thrown.newBuilder().setType(type).setMessage(Objects.toString(exception.getMessage(), ""));
    if (exception.getCause() != null && causesLeft > 0) {
      thrown.setCause(describe(exception.getCause(), causesLeft - 1));
    }
    return thrown;
  }
}
