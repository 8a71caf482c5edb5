package dev.sideflow.sdk;

import dev.sideflow.v1.ExecuteCallback;
import java.util.Map;

/**
 * One attempt of an action. In a stateless call, the last four components are empty or 0.
 *
 * @param visitId names this stay at the node; give it to {@code completeNode} to finish a pending
 *     action
 * @param attempt from 1; a retry raises it, and a redelivery does not
 * @param idempotencyKey the same for every delivery and retry within one visit
 */
public record Action(
    Map<String, Object> inputs,
    Node node,
    String runId,
    String visitId,
    int attempt,
    String idempotencyKey) {

  static Action from(ExecuteCallback callback) {
    return new Action(
        Json.readObject(callback.getInputsJson()),
        Node.parse(callback.getNodeJson()),
        callback.getRunId(),
        callback.getVisitId(),
        callback.getAttempt(),
        callback.getIdempotencyKey());
  }

  /** The inputs as a record or a bean of the caller's own. */
  public <T> T inputs(Class<T> type) {
    return Json.bind(inputs, type);
  }
}
