package dev.sideflow.sdk;

import dev.sideflow.v1.NodeResult;
import dev.sideflow.v1.ResultStatus;
import java.util.Map;

/**
 * How a node ended. A malformed one, such as one with no status, can be built: the sidecar judges
 * it and asks the workflow's error handler.
 *
 * @param output null for none
 */
public record Result(Status status, Map<String, ?> output) {
  /** What happens to the node. */
  public enum Status {
    COMPLETED,
    /** The error handler decides what happens next. */
    FAILED,
    /** The work goes on elsewhere, and the node stays parked until a call completes it. */
    PENDING
  }

  public static Result completed() {
    return new Result(Status.COMPLETED, null);
  }

  public static Result completed(Map<String, ?> output) {
    return new Result(Status.COMPLETED, output);
  }

  public static Result completed(Record output) {
    return completed(Json.toObject(output));
  }

  public static Result failed() {
    return new Result(Status.FAILED, null);
  }

  public static Result pending() {
    return new Result(Status.PENDING, null);
  }

  /** For the {@code result} of {@code completeNode} and {@code completeInstanceNode}. */
  public NodeResult toProto() {
    var result = NodeResult.newBuilder();
    if (status != null) {
      result.setStatus(ResultStatus.valueOf("RESULT_STATUS_" + status));
    }
    try {
      result.setOutputJson(outputJson());
    } catch (IllegalArgumentException fault) {
      result.setOutputFault(fault.getMessage());
    }
    return result.build();
  }

  static Result from(NodeResult result) {
    Status status =
        switch (result.getStatus()) {
          case RESULT_STATUS_COMPLETED -> Status.COMPLETED;
          case RESULT_STATUS_FAILED -> Status.FAILED;
          case RESULT_STATUS_PENDING -> Status.PENDING;
          case RESULT_STATUS_UNSPECIFIED, UNRECOGNIZED -> null;
        };
    return new Result(status, Json.readObject(result.getOutputJson()));
  }

  private String outputJson() {
    if (output == null) {
      return "";
    }
    // An unchecked cast lets any key in, and writing would quietly turn it into text.
    for (Object key : output.keySet()) {
      if (!(key instanceof String)) {
        throw new IllegalArgumentException("The output key " + key + " is not a string");
      }
    }
    return Json.write(output);
  }
}
