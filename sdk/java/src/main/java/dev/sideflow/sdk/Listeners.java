package dev.sideflow.sdk;

import dev.sideflow.v1.NotifyCallback;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Consumer;

/** Tells listeners, in order, what has happened. */
final class Listeners {
  private static final System.Logger LOG = System.getLogger(Listeners.class.getName());

  private Listeners() {}

  static void tell(List<Listener> listeners, NotifyCallback callback, Exceptions exceptions) {
    Consumer<Listener> call = callFor(callback, exceptions);
    for (Listener listener : listeners) {
      try {
        call.accept(listener);
      } catch (Exception exception) {
        LOG.log(
            Level.WARNING,
            "A listener threw on " + callback.getCall() + ", which is ignored",
            exception);
      }
    }
  }

  private static Consumer<Listener> callFor(NotifyCallback callback, Exceptions exceptions) {
    Instance instance = Instance.parse(callback.getInstanceJson());
    Node node = Node.parse(callback.getNodeJson());
    Edge edge = Edge.parse(callback.getEdgeJson());
    Result result = callback.hasResult() ? Result.from(callback.getResult()) : null;
    var error = callback.hasError() ? new WorkflowException(callback.getError(), exceptions) : null;
    return switch (callback.getCall()) {
      case LISTENER_CALL_WORKFLOW_STARTED -> listener -> listener.onWorkflowStarted(instance);
      case LISTENER_CALL_NODE_ENTERED -> listener -> listener.onNodeEntered(instance, node);
      case LISTENER_CALL_NODE_COMPLETED ->
          listener -> listener.onNodeCompleted(instance, node, result);
      case LISTENER_CALL_EDGE_FOLLOWED -> listener -> listener.onEdgeFollowed(instance, edge);
      case LISTENER_CALL_WORKFLOW_COMPLETED -> listener -> listener.onWorkflowCompleted(instance);
      case LISTENER_CALL_WORKFLOW_FAILED -> listener -> listener.onWorkflowFailed(instance, error);
      case LISTENER_CALL_WORKFLOW_CANCELLED -> listener -> listener.onWorkflowCancelled(instance);
      case LISTENER_CALL_UNSPECIFIED, UNRECOGNIZED -> listener -> {};
    };
  }
}
