package dev.sideflow.sdk;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A real {@code sideflow dev} for an application's tests, on free ports, with its store in memory.
 */
public final class DevSidecar implements AutoCloseable {
  private static final Pattern READY_LINE =
      Pattern.compile("Sideflow is ready: grpc=(\\S+)(?: http=(\\S+))?");
  private static final List<String> DEFAULT_ARGS =
      List.of(
          "dev",
          "--grpc=127.0.0.1:0",
          "--http=127.0.0.1:0",
          "--block-interval=100ms",
          "--shutdown-grace=1s");
  private static final long START_TIMEOUT_SECONDS = 60;
  private static final long STOP_TIMEOUT_SECONDS = 5;

  private final Process process;
  private final StringBuffer log = new StringBuffer();
  private final Matcher ready;
  private final Sideflow sideflow;

  private DevSidecar(Process process) throws IOException {
    this.process = process;
    // A test that forgets to close it must not leave it running.
    Runtime.getRuntime().addShutdownHook(new Thread(this::stopProcess));
    var readyLine = new CompletableFuture<Matcher>();
    Threads.POOL.execute(() -> readOutput(readyLine));
    ready = readyLine.completeOnTimeout(null, START_TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    if (ready == null) {
      stopProcess();
      throw new IOException("sideflow dev ended, or was not ready within a minute: " + log());
    }
    sideflow = Sideflow.connect(address());
  }

  /** Runs the {@code sideflow} that is on the {@code PATH}, and returns once it is ready. */
  public static DevSidecar start() throws IOException {
    return builder().start();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** For {@link Sideflow#connect}. */
  public String address() {
    return ready.group(1);
  }

  /** The {@code HOST:PORT} of the console and the HTTP API, or null if they are off. */
  public String httpAddress() {
    return ready.group(2);
  }

  /** A connection, which is closed with the sidecar. */
  public Sideflow sideflow() {
    return sideflow;
  }

  /** What the sidecar has logged so far. */
  public String log() {
    return log.toString();
  }

  /** Returns once the process has ended. */
  @Override
  public void close() {
    sideflow.close();
    stopProcess();
  }

  /** Reads to the end, since a sidecar whose output is not read would stall. */
  private void readOutput(CompletableFuture<Matcher> readyLine) {
    try (var lines = process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        log.append(line).append('\n');
        Matcher matcher = READY_LINE.matcher(line);
        if (matcher.lookingAt()) {
          readyLine.complete(matcher);
        }
      }
    } catch (IOException failure) {
      log.append(failure).append('\n');
    } finally {
      readyLine.complete(null);
    }
  }

  private void stopProcess() {
    // A command such as npx runs the sidecar as a child of its own.
    List<ProcessHandle> family =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    family.forEach(ProcessHandle::destroy);
    process.onExit().completeOnTimeout(process, STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    family.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  /** How to start the sidecar. */
  public static final class Builder {
    private final List<String> args = new ArrayList<>(DEFAULT_ARGS);
    private List<String> command = List.of("sideflow");

    private Builder() {}

    /** How to run {@code sideflow}, if it is not on the {@code PATH}. */
    public Builder command(String... command) {
      this.command = List.of(command);
      return this;
    }

    /** The address starts with a million ada. */
    public Builder fund(String address) {
      return args("--fund=" + address);
    }

    /** Further flags. They win over the helper's own: free ports, and a block every 100 ms. */
    public Builder args(String... flags) {
      args.addAll(List.of(flags));
      return this;
    }

    /** Returns once the sidecar is ready. */
    public DevSidecar start() throws IOException {
      var launch = new ProcessBuilder(Stream.concat(command.stream(), args.stream()).toList());
      // A developer's own settings could point a test at a real store.
      launch.environment().keySet().removeIf(name -> name.startsWith("SIDEFLOW_"));
      return new DevSidecar(start(launch.redirectErrorStream(true)));
    }

    private static Process start(ProcessBuilder launch) throws IOException {
      try {
        return launch.start();
      } catch (IOException failure) {
        throw new IOException(
            failure.getMessage() + ". Install sideflow, or give its command", failure);
      }
    }
  }
}
