package dev.sideflow.sdk;

/**
 * Watches stateless calls. An exception from a method is logged and ignored. To watch durable runs,
 * follow their events.
 */
public interface Listener {
  default void onWorkflowStarted(Instance instance) {}

  default void onNodeEntered(Instance instance, Node node) {}

  /** The result is as it was given, before any renaming or mapping. */
  default void onNodeCompleted(Instance instance, Node node, Result result) {}

  default void onEdgeFollowed(Instance instance, Edge edge) {}

  default void onWorkflowCompleted(Instance instance) {}

  /** The error is null if none lay behind the failure. */
  default void onWorkflowFailed(Instance instance, WorkflowException error) {}

  default void onWorkflowCancelled(Instance instance) {}
}
