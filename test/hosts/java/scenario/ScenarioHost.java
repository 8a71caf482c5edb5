package scenario;

import dev.sideflow.sdk.ErrorDetails;
import dev.sideflow.sdk.Host;
import dev.sideflow.sdk.HostBuilder;
import dev.sideflow.sdk.Sideflow;
import dev.sideflow.v1.RunEvent;
import dev.sideflow.v1.StartInstanceRequest;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/** The Java kit's side of the shared scenarios. test/hosts/README.md says what it does. */
public final class ScenarioHost {
  private ScenarioHost() {}

  public static void main(String[] args) throws Exception {
    try (var sideflow = Sideflow.connect(args[1])) {
      switch (args[0]) {
        case "host" ->
            host(sideflow, Path.of(args[2]), args.length > 3 ? URI.create(args[3]) : null);
        case "stateless" -> stateless(sideflow, Path.of(args[2]), Path.of(args[3]), args[4]);
        case "follow-run" ->
            followRun(sideflow, args[2], Long.parseLong(args[3]), Long.parseLong(args[4]));
        case "follow-all" -> followAll(sideflow, args[2].equals("-") ? "" : args[2]);
        case "cosign" -> new ServiceCalls(sideflow).cosign(Path.of(args[2]), args[3]);
        case "services" -> new ServiceCalls(sideflow).callAll(args[2], args[3]);
        default -> throw new IllegalArgumentException("Unknown mode " + args[0]);
      }
    } catch (StatusRuntimeException failure) {
      say("error", ErrorDetails.of(failure).orElseThrow(() -> failure).getCode());
      System.exit(1);
    }
  }

  static void say(Object... words) {
    System.out.println(
        Arrays.stream(words)
            .map(word -> Objects.toString(word, "-"))
            .collect(Collectors.joining(" ")));
  }

  private static void host(Sideflow sideflow, Path keys, URI chainUrl)
      throws IOException, InterruptedException {
    HostBuilder offers = new ScenarioOffers().builder(keys);
    if (chainUrl != null) {
      offers.chain(new RelayedChain(chainUrl));
    }
    offers.attach(sideflow).awaitClosed();
  }

  private static void stateless(Sideflow sideflow, Path keys, Path document, String handler)
      throws IOException, InterruptedException {
    try (Host host = new ScenarioOffers().builder(keys).attach(sideflow)) {
      var request =
          StartInstanceRequest.newBuilder()
              .setDocument(Files.readString(document))
              .setHost(host.forCall(handler));
      say("instance", sideflow.engine().startInstance(request.build()).getInstanceJson());
    }
  }

  private static void followRun(Sideflow sideflow, String runId, long afterSequence, long delayMs)
      throws InterruptedException {
    for (RunEvent event : sideflow.followRun(runId, afterSequence)) {
      sayEvent(event);
      Thread.sleep(delayMs);
    }
    say("end");
  }

  private static void followAll(Sideflow sideflow, String cursor) {
    for (var batch : sideflow.followAllRuns(cursor)) {
      batch.getEventsList().forEach(ScenarioHost::sayEvent);
      say("cursor", batch.getCursor());
    }
  }

  private static void sayEvent(RunEvent event) {
    say("event", event.getRunId(), event.getSequence());
  }
}
