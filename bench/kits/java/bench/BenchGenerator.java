package bench;

import dev.sideflow.sdk.Json;
import dev.sideflow.sdk.Sideflow;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Starts the workflow "bench" through the Java kit, at its defaults, with a thread for each call in
 * flight. It takes loads on standard input and prints their outcomes, as bench/support/load.ts
 * does. A wrong result ends it.
 */
public final class BenchGenerator {
  private static final double NANOS_PER_MS = 1e6;

  private BenchGenerator() {}

  record Load(int inFlight, long durationMs) {}

  record Outcome(int workflows, double perSecond, double p50Ms, double p99Ms) {}

  public static void main(String[] args) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    var loads = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (var sideflow = Sideflow.connect(args[0])) {
      var workload = new Workload(sideflow);
      for (String line = loads.readLine(); line != null; line = loads.readLine()) {
        Load load = Json.bind(Json.readObject(line), Load.class);
        System.out.println(Json.write(apply(load, workload, threads)));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Outcome apply(Load load, Workload workload, ExecutorService threads)
      throws Exception {
    double beganMs = nowMs();
    Callable<List<Double>> caller =
        () -> {
          List<Double> latenciesMs = new ArrayList<>();
          do {
            double calledMs = nowMs();
            workload.runOne();
            latenciesMs.add(nowMs() - calledMs);
          } while (nowMs() - beganMs < load.durationMs());
          return latenciesMs;
        };
    List<Double> all = new ArrayList<>();
    for (var ended : threads.invokeAll(Collections.nCopies(load.inFlight(), caller))) {
      all.addAll(ended.get());
    }
    double perSecond = 1_000 * all.size() / (nowMs() - beganMs);
    Collections.sort(all);
    return new Outcome(all.size(), perSecond, quantile(all, 0.5), quantile(all, 0.99));
  }

  private static double quantile(List<Double> sorted, double fraction) {
    return sorted.get((int) (fraction * (sorted.size() - 1)));
  }

  private static double nowMs() {
    return System.nanoTime() / NANOS_PER_MS;
  }
}
