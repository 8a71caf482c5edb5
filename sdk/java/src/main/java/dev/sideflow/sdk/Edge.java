package dev.sideflow.sdk;

import java.util.Map;

/** An edge as it was written. {@code json} has all its fields, and must not be changed. */
public record Edge(Map<String, Object> json) {
  static Edge parse(String text) {
    return new Edge(Json.readObject(text));
  }

  public String id() {
    return (String) json.get("id");
  }

  public String source() {
    return (String) json.get("source");
  }

  public String target() {
    return (String) json.get("target");
  }
}
