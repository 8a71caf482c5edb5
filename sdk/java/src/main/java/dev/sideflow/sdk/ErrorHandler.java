package dev.sideflow.sdk;

/** Decides what becomes of a workflow after an error. */
@FunctionalInterface
public interface ErrorHandler {
  /** An exception fails the workflow in phase {@code ERROR_HANDLER}. */
  Resolution handleError(Failure failure) throws Exception;
}
