package dev.sideflow.sdk;

import dev.sideflow.v1.HandleErrorCallback;
import java.util.Map;

/**
 * What an error handler is asked about.
 *
 * @param result the result that was at fault, or null if there was none
 * @param attempt the attempt that just failed, from 1
 * @param policy the declared retry policy that covers the error, as it was written, or null
 */
public record Failure(
    Instance instance,
    Node node,
    Result result,
    WorkflowException error,
    int attempt,
    Map<String, Object> policy) {

  static Failure from(HandleErrorCallback callback, Exceptions exceptions) {
    return new Failure(
        Instance.parse(callback.getInstanceJson()),
        Node.parse(callback.getNodeJson()),
        callback.hasResult() ? Result.from(callback.getResult()) : null,
        new WorkflowException(callback.getError(), exceptions),
        callback.getAttempt(),
        Json.readObject(callback.getPolicyJson()));
  }
}
