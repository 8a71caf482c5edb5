package dev.sideflow.sdk;

import java.util.Map;

/** A node as it was written. {@code json} has all its fields, and must not be changed. */
public record Node(Map<String, Object> json) {
  static Node parse(String text) {
    return new Node(Json.readObject(text));
  }

  public String id() {
    return (String) json.get("id");
  }

  public String type() {
    return (String) json.get("type");
  }

  public Map<String, Object> config() {
    return Json.toObject(json.get("config"));
  }
}
