package dev.sideflow.sdk;

import java.util.Map;

/** A workflow instance as it stands. {@code json} has all its fields, and must not be changed. */
public record Instance(Map<String, Object> json) {
  /** Reads an {@code instance_json} field. */
  public static Instance parse(String text) {
    return new Instance(Json.readObject(text));
  }

  public String id() {
    return (String) json.get("id");
  }

  public String workflowId() {
    return (String) json.get("workflowId");
  }

  /** One of running, waiting, completed, failed and cancelled. */
  public String status() {
    return (String) json.get("status");
  }

  public Map<String, Object> context() {
    return Json.toObject(json.get("context"));
  }
}
