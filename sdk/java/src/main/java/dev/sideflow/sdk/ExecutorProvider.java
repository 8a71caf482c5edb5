package dev.sideflow.sdk;

/** Looks up an action type that no host lists. */
@FunctionalInterface
public interface ExecutorProvider {
  /** Gives null if it has none. That and an exception are both {@code EXECUTOR_LOOKUP} errors. */
  ActionExecutor executorFor(String actionType) throws Exception;
}
