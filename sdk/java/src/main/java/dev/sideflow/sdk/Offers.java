package dev.sideflow.sdk;

import dev.sideflow.v1.Answer;
import dev.sideflow.v1.Callback;
import dev.sideflow.v1.Declined;
import dev.sideflow.v1.ExecuteCallback;
import dev.sideflow.v1.Executed;
import dev.sideflow.v1.HandleErrorCallback;
import dev.sideflow.v1.Handled;
import dev.sideflow.v1.Hello;
import dev.sideflow.v1.NoExecutor;
import dev.sideflow.v1.Notified;
import dev.sideflow.v1.ResolveCallback;
import dev.sideflow.v1.SignCallback;
import dev.sideflow.v1.Signed;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Takes a callback to the application's code, and makes an answer of what that returns or throws.
 */
final class Offers {
  final Hello hello;

  private final Registry<ActionExecutor> executors;
  private final ExecutorProvider provider;
  private final Registry<ErrorHandler> errorHandlers;
  private final List<Listener> listeners;
  private final Registry<HostedResource> resources;
  private final Registry<Resolver> secrets;
  private final Registry<Resolver> payloads;
  private final ChainProvider chain;
  private final Exceptions exceptions = new Exceptions();

  Offers(HostBuilder builder) {
    executors = builder.executors.copy();
    provider = Objects.requireNonNullElse(builder.provider, actionType -> null);
    errorHandlers = builder.errorHandlers.copy();
    listeners = List.copyOf(builder.listeners);
    resources = builder.resources.copy();
    secrets = builder.secrets.copy();
    payloads = builder.payloads.copy();
    chain = builder.chain;
    Stream<String> refs =
        Stream.of(resources, secrets, payloads).flatMap(offers -> offers.names().stream());
    hello =
        Hello.newBuilder()
            .setName(builder.name)
            .setMaxConcurrent(builder.maxConcurrent)
            .setMaxQueued(builder.maxQueued)
            .addAllActionTypes(executors.names())
            .setExecutorProvider(builder.provider != null)
            .addAllErrorHandlers(errorHandlers.names())
            .setListener(!listeners.isEmpty())
            .addAllResourceRefs(refs.distinct().toList())
            .setChainProvider(chain != null)
            .setChainHistory(chain instanceof ChainHistory)
            .build();
  }

  Answer answer(Callback callback) {
    var answer = Answer.newBuilder().setCallbackId(callback.getId());
    TraceContext.set(callback.getTraceparent());
    try {
      ask(callback, answer);
    } catch (Exception exception) {
      // To a workflow, a refusal is an exception like any other.
      boolean canDecline = !callback.hasExecute() && !callback.hasHandleError();
      if (canDecline && exception instanceof RefusedException) {
        answer.setDeclined(
            Declined.newBuilder().setRefused(Objects.toString(exception.getMessage(), "")));
      } else {
        answer.setThrown(exceptions.capture(exception));
      }
    } catch (Throwable fault) {
      answer.setFatal(exceptions.capture(fault));
    } finally {
      TraceContext.set("");
    }
    return answer.build();
  }

  private Answer.Builder ask(Callback callback, Answer.Builder answer) throws Exception {
    return switch (callback.getRequestCase()) {
      case EXECUTE -> execute(callback.getExecute(), answer);
      case HANDLE_ERROR -> answer.setHandled(handle(callback.getHandleError()));
      case NOTIFY -> {
        Listeners.tell(listeners, callback.getNotify(), exceptions);
        yield answer.setNotified(Notified.getDefaultInstance());
      }
      case DESCRIBE -> {
        String ref = callback.getDescribe().getRef();
        yield answer.setDescribed(resources.covering(ref).describe(ref));
      }
      case SIGN -> answer.setSigned(sign(callback.getSign()));
      case RESOLVE -> answer.setResolved(resolve(callback.getResolve()));
      case CHAIN -> answer.setChain(ChainCalls.ask(chain, callback.getChain()));
      case REQUEST_NOT_SET -> throw tooOld("kind of callback");
    };
  }

  private Answer.Builder execute(ExecuteCallback callback, Answer.Builder answer) throws Exception {
    ActionExecutor executor = executors.find(callback.getActionType()).orElse(null);
    try {
      executor = executor != null ? executor : provider.executorFor(callback.getActionType());
    } catch (Exception exception) {
      return answer.setNoExecutor(NoExecutor.newBuilder().setThrown(exceptions.capture(exception)));
    }
    if (executor == null) {
      return answer.setNoExecutor(NoExecutor.getDefaultInstance());
    }
    Result result = executor.execute(Action.from(callback));
    var executed = Executed.newBuilder();
    return answer.setExecuted(result == null ? executed : executed.setResult(result.toProto()));
  }

  private Handled handle(HandleErrorCallback callback) throws Exception {
    String name = callback.getHandler();
    Resolution resolution =
        errorHandlers
            .find(name)
            .orElseThrow(() -> new IllegalStateException("This host has no error handler " + name))
            .handleError(Failure.from(callback, exceptions));
    return resolution == null ? Handled.getDefaultInstance() : resolution.toProto();
  }

  private Signed.Builder sign(SignCallback request) throws Exception {
    return Signed.newBuilder().addAllWitnesses(resources.covering(request.getRef()).sign(request));
  }

  private String resolve(ResolveCallback callback) throws Exception {
    Registry<Resolver> resolvers =
        switch (callback.getPurpose()) {
          case RESOLVE_PURPOSE_SECRET -> secrets;
          case RESOLVE_PURPOSE_PAYLOAD -> payloads;
          case RESOLVE_PURPOSE_UNSPECIFIED, UNRECOGNIZED -> throw tooOld("kind of reference");
        };
    String ref = callback.getRef();
    return Objects.requireNonNull(
        resolvers.covering(ref).resolve(ref), () -> ref + " resolved to null");
  }

  private static UnsupportedOperationException tooOld(String what) {
    return new UnsupportedOperationException(
        "This kit does not know that %s; upgrade sideflow-sdk".formatted(what));
  }
}
