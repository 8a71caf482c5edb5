package dev.sideflow.sdk;

/** An executor that knows its own action type, such as one that a container injects in a list. */
public interface NamedExecutor extends ActionExecutor {
  String actionType();
}
