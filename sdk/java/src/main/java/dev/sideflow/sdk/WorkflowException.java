package dev.sideflow.sdk;

import dev.sideflow.v1.WorkflowError;
import java.util.Arrays;
import java.util.Optional;

/**
 * A failure inside a workflow. Its cause is the exception that lay behind it, if any. In phase
 * {@code ERROR_HANDLER}, the error that the handler was asked about is attached as suppressed.
 */
public final class WorkflowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the workflow was doing. */
  public enum Phase {
    INPUT_RESOLUTION,
    EXECUTOR_LOOKUP,
    EXECUTION,
    RESULT_VALIDATION,
    OUTPUT_VALIDATION,
    OUTPUT_MAPPING,
    EDGE_CONDITION,
    EDGE_SELECTION,
    ERROR_HANDLER,
    /** One that a sidecar newer than this kit has named. */
    UNRECOGNIZED
  }

  private final Phase phase;
  private final String nodeId;
  private final String edgeId;
  private final String expression;
  private final String field;

  WorkflowException(WorkflowError error, Exceptions exceptions) {
    super(
        error.getMessage(),
        error.hasCause() ? exceptions.revive(error.getCause()) : null,
        true,
        false);
    phase =
        Arrays.stream(Phase.values())
            .filter(known -> error.getPhase().name().equals("ERROR_PHASE_" + known))
            .findAny()
            .orElse(Phase.UNRECOGNIZED);
    nodeId = error.getNodeId();
    edgeId = error.hasEdgeId() ? error.getEdgeId() : null;
    expression = error.hasExpression() ? error.getExpression() : null;
    field = error.hasField() ? error.getField() : null;
    if (error.hasSuppressed()) {
      addSuppressed(new WorkflowException(error.getSuppressed(), exceptions));
    }
  }

  public Phase phase() {
    return phase;
  }

  public String nodeId() {
    return nodeId;
  }

  public Optional<String> edgeId() {
    return Optional.ofNullable(edgeId);
  }

  public Optional<String> expression() {
    return Optional.ofNullable(expression);
  }

  /** The input, output or part of a result that was at fault. */
  public Optional<String> field() {
    return Optional.ofNullable(field);
  }
}
