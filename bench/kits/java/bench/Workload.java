package bench;

import com.google.protobuf.Duration;
import dev.sideflow.sdk.Instance;
import dev.sideflow.sdk.Json;
import dev.sideflow.sdk.Sideflow;
import dev.sideflow.v1.StartWorkflowRequest;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The context and its steps are those of bench/support/workload.ts. */
final class Workload {
  private static final int STEPS = 3;
  private static final List<Line> LINES = IntStream.range(0, 10).mapToObj(Workload::line).toList();

  private final Sideflow sideflow;
  private final AtomicLong lastSerial = new AtomicLong();

  record Context(Order order, int step) {}

  record Order(long serial, String customer, String currency, List<Line> lines) {}

  record Line(String sku, String name, int quantity, int price, boolean taxed) {}

  Workload(Sideflow sideflow) {
    this.sideflow = sideflow;
  }

  /** Runs a workflow to its end, and checks it. */
  void runOne() {
    var order = new Order(lastSerial.incrementAndGet(), "customer-4711", "EUR", LINES);
    var request =
        StartWorkflowRequest.newBuilder()
            .setName("bench")
            .setContextJson(Json.write(new Context(order, 0)))
            .setWait(Duration.newBuilder().setSeconds(60))
            .setOmitHistory(true);
    String instanceJson =
        sideflow
            .workflows()
            .startWorkflow(request.build())
            .getRun()
            .getWorkflow()
            .getInstanceJson();
    Context result = Json.bind(Instance.parse(instanceJson).context(), Context.class);
    if (!result.equals(new Context(order, STEPS))) {
      throw new IllegalStateException(
          "Workflow %d gave a wrong result: %s".formatted(order.serial(), instanceJson));
    }
  }

  private static Line line(int at) {
    String name = "Article number %d of the catalogue".formatted(at);
    return new Line("SKU-" + (1_000 + at), name, at + 1, 1_250 + at, at % 2 == 0);
  }
}
