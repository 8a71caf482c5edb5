package bench;

import dev.sideflow.sdk.Action;
import dev.sideflow.sdk.Host;
import dev.sideflow.sdk.Result;
import dev.sideflow.sdk.Sideflow;

/** Offers the benchmark's action through the Java kit, at its defaults. */
public final class BenchHost {
  private BenchHost() {}

  record Progress(int step) {}

  public static void main(String[] args) {
    Host.builder().executor("step", BenchHost::step).attach(Sideflow.connect(args[0]));
  }

  private static Result step(Action action) {
    return Result.completed(new Progress(action.inputs(Progress.class).step() + 1));
  }
}
