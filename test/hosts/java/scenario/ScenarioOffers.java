package scenario;

import static scenario.ScenarioHost.say;

import dev.sideflow.sdk.Action;
import dev.sideflow.sdk.ActionExecutor;
import dev.sideflow.sdk.Edge;
import dev.sideflow.sdk.Failure;
import dev.sideflow.sdk.Host;
import dev.sideflow.sdk.HostBuilder;
import dev.sideflow.sdk.Instance;
import dev.sideflow.sdk.LegacyErrorHandler;
import dev.sideflow.sdk.Listener;
import dev.sideflow.sdk.Network;
import dev.sideflow.sdk.Node;
import dev.sideflow.sdk.RefusedException;
import dev.sideflow.sdk.Resolution;
import dev.sideflow.sdk.Result;
import dev.sideflow.sdk.Signer;
import dev.sideflow.sdk.SigningKey;
import dev.sideflow.sdk.WorkflowException;
import dev.sideflow.v1.SignCallback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Everything that the scenarios expect a host to offer, but for the chain. */
final class ScenarioOffers {
  private static final ActionExecutor ECHO = action -> Result.completed(action.inputs());
  private static final long GATE_POLL_MS = 20;

  private volatile Exception lastThrown;

  record Identity(
      String nodeId, String runId, String visitId, int attempt, String idempotencyKey) {}

  record Inflation(int bytes) {}

  HostBuilder builder(Path keys) throws IOException {
    return Host.builder()
        .name("java")
        .maxConcurrent(4)
        .executor("echo", ECHO)
        .executor("identify", ScenarioOffers::identify)
        .executor("throw", this::throwChain)
        .executor("fatal", action -> raise(new OutOfMemoryError("out of luck")))
        .executor("fail", action -> Result.failed())
        .executor("pend", action -> Result.pending())
        .executor("malformed", action -> new Result(null, null))
        .executor("inflate", ScenarioOffers::inflate)
        .executor("hold", ScenarioOffers::hold)
        .provider(ScenarioOffers::provide)
        .errorHandler("structured", this::handle)
        .errorHandler("legacy", new Legacy())
        .errorHandler("throwing", failure -> raise(new IllegalStateException("handler broke")))
        .listener(new Thrower())
        .listener(new Narrator())
        .resource("account://plain", signer(keys.resolve("plain.skey"), ScenarioOffers::approve))
        .resource(
            "account://extended", signer(keys.resolve("extended.skey"), ScenarioOffers::approve))
        .resource(
            "account://refusing",
            signer(
                keys.resolve("plain.skey"),
                request -> raise(new RefusedException("over the limit"))))
        .resource("account://pondering", ponderingSigner(keys.resolve("extended.skey")))
        .secret(
            "secret://*",
            ref -> {
              say("resolving", ref);
              return Files.readString(keys.resolve("secret.txt"));
            });
  }

  private static <T, E extends Throwable> T raise(E exception) throws E {
    throw exception;
  }

  private static Result identify(Action action) {
    return Result.completed(
        new Identity(
            action.node().id(),
            action.runId(),
            action.visitId(),
            action.attempt(),
            action.idempotencyKey()));
  }

  private Result throwChain(Action action) throws Exception {
    lastThrown =
        new IOException("outer", new IllegalStateException("middle", new Exception("inner")));
    throw lastThrown;
  }

  private static Result inflate(Action action) {
    return Result.completed(Map.of("text", "x".repeat(action.inputs(Inflation.class).bytes())));
  }

  private static Result hold(Action action) throws InterruptedException {
    say("holding", action.idempotencyKey());
    try {
      while (!Files.exists(Path.of((String) action.inputs().get("gate")))) {
        Thread.sleep(GATE_POLL_MS);
      }
    } catch (InterruptedException withdrawal) {
      say("withdrawn", action.idempotencyKey());
      throw withdrawal;
    }
    say("released", action.idempotencyKey());
    return Result.completed();
  }

  private static ActionExecutor provide(String actionType) {
    return switch (actionType) {
      case "provided" -> ECHO;
      case "unprovidable" -> throw new IllegalStateException("lookup broke");
      default -> null;
    };
  }

  private Resolution handle(Failure failure) {
    WorkflowException error = failure.error();
    say(
        "handled",
        error.phase(),
        error.nodeId(),
        error.field().orElse(null),
        statusOf(failure.result()),
        kindOf(error.getCause()));
    return Resolution.transition("repair");
  }

  private static Result.Status statusOf(Result result) {
    return result == null ? null : result.status();
  }

  private String kindOf(Throwable exception) {
    if (exception == null) {
      return null;
    }
    if (exception == lastThrown) {
      return "same";
    }
    return exception instanceof WorkflowException ? "workflow-error" : "other";
  }

  private static Signer signer(Path keyFile, Signer.Approval approval) throws IOException {
    return Signer.builder(Network.TESTNET)
        .paymentKey(SigningKey.read(keyFile))
        .approval(approval)
        .build();
  }

  private static Signer ponderingSigner(Path keyFile) throws IOException {
    return Signer.builder(Network.TESTNET)
        .paymentKey(new WatchedKey(SigningKey.read(keyFile)))
        .approval(ScenarioOffers::ponder)
        .build();
  }

  private static boolean ponder(SignCallback request) {
    say("pondering", request.getTxHash());
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException withdrawal) {
      say("withdrawn", request.getTxHash());
    }
    return true;
  }

  private static boolean approve(SignCallback request) {
    say("signing", request.getRunId(), request.getStepId(), request.getTxHash());
    return true;
  }

  private record WatchedKey(SigningKey key) implements SigningKey {
    @Override
    public byte[] publicKey() {
      return key.publicKey();
    }

    @Override
    public byte[] sign(byte[] txHash) throws Exception {
      say("key-used");
      return key.sign(txHash);
    }
  }

  private final class Legacy implements LegacyErrorHandler {
    @Override
    public Resolution handleNodeError(
        Instance instance, Node node, Result result, Exception exception) {
      say("node-error", node.id(), statusOf(result), kindOf(exception));
      return Resolution.transition("repair");
    }

    @Override
    public Resolution handleNoMatchingEdge(Instance instance, Node node) {
      say("no-edge", node.id());
      return Resolution.fail();
    }
  }

  private static final class Thrower implements Listener {
    @Override
    public void onWorkflowStarted(Instance instance) {
      say("first");
      throw new IllegalStateException("listener broke");
    }
  }

  private static final class Narrator implements Listener {
    @Override
    public void onWorkflowStarted(Instance instance) {
      say("started");
    }

    @Override
    public void onNodeEntered(Instance instance, Node node) {
      say("entered", node.id());
    }

    @Override
    public void onNodeCompleted(Instance instance, Node node, Result result) {
      say("left", node.id(), statusOf(result));
    }

    @Override
    public void onEdgeFollowed(Instance instance, Edge edge) {
      say("followed", edge.id());
    }

    @Override
    public void onWorkflowCompleted(Instance instance) {
      say("completed");
    }

    @Override
    public void onWorkflowFailed(Instance instance, WorkflowException error) {
      say("failed", error == null ? null : error.phase());
    }

    @Override
    public void onWorkflowCancelled(Instance instance) {
      say("cancelled");
    }
  }
}
