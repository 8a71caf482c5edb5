package dev.sideflow.sdk;

/** Carries out one type of action. */
@FunctionalInterface
public interface ActionExecutor {
  /**
   * Runs at least once for each attempt, so make it safe to repeat. Its thread is interrupted when
   * the result is no longer wanted. An exception goes to the workflow's error handler; an {@link
   * Error} passes the handler by and fails the call or the run.
   */
  Result execute(Action action) throws Exception;
}
