package example;

import dev.sideflow.sdk.Sideflow;
import dev.sideflow.v1.RunEvent;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a run's events until it ends, across restarts of the sidecar. Arguments: ADDRESS RUN_ID.
 */
public final class EventConsumer {
  private EventConsumer() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Usage: EventConsumer ADDRESS RUN_ID");
      System.exit(2);
    }
    try (var sideflow = Sideflow.connect(args[0]);
        var events = sideflow.followRun(args[1], 0)) {
      for (RunEvent event : events) {
        System.out.println(event.getSequence() + " " + describe(event));
      }
    }
  }

  private static String describe(RunEvent event) {
    String type = event.getType().name().replace("EVENT_TYPE_", "");
    return Stream.of(
            type,
            event.getNodeId(),
            event.getEdgeId(),
            event.getStepId(),
            event.getTransactionHash())
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
