package dev.sideflow.sdk;

import dev.sideflow.v1.Callback;
import dev.sideflow.v1.ExecuteCallback;
import java.util.Map;

final class Callbacks {
  private Callbacks() {}

  /** Asks for the action type "act". The inputs hold the callback's id. */
  static Callback execute(String id) {
    return execute(id, Json.write(Map.of("id", id)));
  }

  static Callback execute(String id, String inputsJson) {
    var execute =
        ExecuteCallback.newBuilder()
            .setActionType("act")
            .setNodeJson("{}")
            .setInputsJson(inputsJson);
    return Callback.newBuilder().setId(id).setExecute(execute).build();
  }
}
