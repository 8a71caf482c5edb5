package dev.sideflow.sdk;

/** A handler in the style that came before structured errors. */
public interface LegacyErrorHandler extends ErrorHandler {
  /**
   * Either of {@code result} and {@code exception} may be null, and both may be set: a completed
   * result that lacks a required output comes with its error.
   */
  Resolution handleNodeError(Instance instance, Node node, Result result, Exception exception)
      throws Exception;

  Resolution handleNoMatchingEdge(Instance instance, Node node) throws Exception;

  @Override
  default Resolution handleError(Failure failure) throws Exception {
    if (failure.error().phase() == WorkflowException.Phase.EDGE_SELECTION) {
      return handleNoMatchingEdge(failure.instance(), failure.node());
    }
    return handleNodeError(
        failure.instance(), failure.node(), failure.result(), exceptionOf(failure));
  }

  /** These handlers get the bare exception wherever they always did. */
  private static Exception exceptionOf(Failure failure) {
    WorkflowException error = failure.error();
    return switch (error.phase()) {
      case EXECUTION, OUTPUT_MAPPING, EDGE_CONDITION -> {
        if (error.getCause() instanceof Exception cause) {
          yield cause;
        }
        Result result = failure.result();
        yield result != null && result.status() == Result.Status.FAILED ? null : error;
      }
      default -> error;
    };
  }
}
