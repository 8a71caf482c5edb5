package bench;

import dev.sideflow.sdk.Action;
import dev.sideflow.sdk.Host;
import dev.sideflow.sdk.Result;
import dev.sideflow.sdk.Sideflow;
import java.util.Map;

/** Offers the benchmark's action through the Java kit, at its defaults. */
public final class BenchHost {
  private BenchHost() {}

  public static void main(String[] args) {
    Host.builder().executor("step", BenchHost::step).attach(Sideflow.connect(args[0]));
  }

  private static Result step(Action action) {
    return Result.completed(Map.of("step", (int) action.inputs().get("step") + 1));
  }
}
