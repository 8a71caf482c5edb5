package dev.sideflow.sdk;

/**
 * Fails on every error. Override {@link #handleError} to see each error whole, or else either of
 * the legacy methods.
 */
public class DefaultErrorHandler implements LegacyErrorHandler {
  @Override
  public Resolution handleNodeError(
      Instance instance, Node node, Result result, Exception exception) throws Exception {
    return Resolution.fail();
  }

  @Override
  public Resolution handleNoMatchingEdge(Instance instance, Node node) throws Exception {
    return Resolution.fail();
  }
}
