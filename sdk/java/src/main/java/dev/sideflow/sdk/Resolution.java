package dev.sideflow.sdk;

import dev.sideflow.v1.Handled;
import dev.sideflow.v1.ResolutionAction;

/**
 * What to do about an error. A malformed one can be built, and fails the workflow in phase {@code
 * ERROR_HANDLER}.
 *
 * @param targetNodeId for a transition, and otherwise null
 */
public record Resolution(Kind action, String targetNodeId) {
  /** The choices of an error handler. */
  public enum Kind {
    FAIL,
    RETRY,
    TRANSITION
  }

  public static Resolution fail() {
    return new Resolution(Kind.FAIL, null);
  }

  public static Resolution retry() {
    return new Resolution(Kind.RETRY, null);
  }

  public static Resolution transition(String targetNodeId) {
    return new Resolution(Kind.TRANSITION, targetNodeId);
  }

  Handled toProto() {
    var resolution = dev.sideflow.v1.Resolution.newBuilder();
    if (action != null) {
      resolution.setAction(ResolutionAction.valueOf("RESOLUTION_ACTION_" + action));
    }
    if (targetNodeId != null) {
      resolution.setTargetNodeId(targetNodeId);
    }
    return Handled.newBuilder().setResolution(resolution).build();
  }
}
