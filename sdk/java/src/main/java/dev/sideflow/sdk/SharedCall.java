package dev.sideflow.sdk;

import com.google.protobuf.MessageLite;
import dev.sideflow.v1.CallResult;
import dev.sideflow.v1.SendPaymentRequest;
import dev.sideflow.v1.StartTxFlowRequest;
import dev.sideflow.v1.StartWorkflowRequest;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;

/** One unary call, which goes over the shared stream if it can, and otherwise by itself. */
final class SharedCall<Q, R> extends ClientCall<Q, R> {
  /** A larger request gets a call of its own, so that it does not hold up the others. */
  private static final int MAX_REQUEST_BYTES = 256 * 1024;

  private static final Metadata.Key<String> TRACEPARENT =
      Metadata.Key.of("traceparent", Metadata.ASCII_STRING_MARSHALLER);

  private final SharedCalls calls;
  private final MethodDescriptor<Q, R> method;
  private final CallOptions options;
  private final Context callers = Context.current();

  /** Ends with the caller's context, at the deadline, on a cancel, and once the call is over. */
  private final Context.CancellableContext lifetime;

  private final CallStream.Pending pending;
  private Listener<R> listener;
  private Metadata headers;
  private Q request;
  private volatile CallStream stream;

  SharedCall(SharedCalls calls, MethodDescriptor<Q, R> method, CallOptions options) {
    this.calls = calls;
    this.method = method;
    this.options = options;
    lifetime =
        options.getDeadline() == null
            ? callers.withCancellation()
            : callers.withDeadline(options.getDeadline(), Threads.TIMERS);
    pending = new CallStream.Pending(lifetime.getDeadline());
  }

  @Override
  public void start(Listener<R> responseListener, Metadata requestHeaders) {
    listener = responseListener;
    headers = requestHeaders;
    // A blocking stub's executor is the very thread that waits for the call.
    Executor executor = Objects.requireNonNullElse(options.getExecutor(), Threads.POOL);
    pending.outcome.thenAcceptAsync(outcome -> callers.run(() -> finish(outcome)), executor);
    lifetime.addListener(ended -> giveUp(), Runnable::run);
  }

  /** The one response is given whenever it comes. Every stub asks for it at the start. */
  @Override
  public void request(int messages) {}

  @Override
  public void sendMessage(Q message) {
    request = message;
  }

  @Override
  public void halfClose() {
    if (lifetime.isCancelled()) {
      giveUp();
    } else if (request instanceof MessageLite message
        && message.getSerializedSize() <= MAX_REQUEST_BYTES
        && Set.of(TRACEPARENT.name()).containsAll(headers.keys())) {
      pending
          .call
          .setMethod("/" + method.getFullMethodName())
          .setRequest(message.toByteString())
          .setTraceparent(Objects.requireNonNullElse(headers.get(TRACEPARENT), ""));
      stream = calls.enqueue(pending);
      // The call may have been given up before it knew its stream.
      if (lifetime.isCancelled()) {
        stream.giveUp(pending);
      }
    } else {
      pending.outcome.complete(new CallStream.NotTaken());
    }
  }

  @Override
  public void cancel(String message, Throwable cause) {
    lifetime.cancel(Status.CANCELLED.withDescription(message).withCause(cause).asException());
  }

  private void giveUp() {
    if (!pending.outcome.isDone()
        && pending.outcome.complete(new CallStream.GivenUp(Contexts.statusFromCancelled(lifetime)))
        && stream != null) {
      stream.giveUp(pending);
    }
  }

  private void finish(CallStream.Outcome outcome) {
    if (outcome instanceof CallStream.Answered answered) {
      deliver(answered.result());
    } else if (outcome instanceof CallStream.GivenUp givenUp) {
      close(givenUp.status(), new Metadata());
    } else if (!(outcome instanceof CallStream.Lost lost)) {
      callAlone(false);
    } else if (hasKey(request)) {
      callAlone(true);
    } else {
      close(mayHaveTakenEffect(lost.status()), new Metadata());
    }
  }

  private void deliver(CallResult result) {
    if (result.hasFailure()) {
      var failure = result.getFailure();
      close(
          Status.fromCodeValue(failure.getStatus()).withDescription(failure.getMessage()),
          ErrorDetails.trailersOf(failure));
      return;
    }
    Status status = Status.OK;
    try {
      listener.onHeaders(new Metadata());
      listener.onMessage(method.parseResponse(result.getResponse().newInput()));
    } catch (RuntimeException failure) {
      status = Status.CANCELLED.withDescription("Failed to read the response").withCause(failure);
    }
    close(status, new Metadata());
  }

  private void callAlone(boolean isRepeat) {
    Context previous = lifetime.attach();
    try {
      ClientCall<Q, R> alone = calls.connection.newCall(method, options);
      alone.start(
          new SimpleForwardingClientCallListener<>(listener) {
            @Override
            public void onClose(Status status, Metadata trailers) {
              // A refusal of the repeat would tell the caller that nothing was started.
              if (isRepeat && !status.isOk() && !isCallersOwn(status)) {
                close(mayHaveTakenEffect(status), new Metadata());
              } else {
                close(status, trailers);
              }
            }
          },
          headers);
      alone.request(2);
      alone.sendMessage(request);
      alone.halfClose();
    } catch (RuntimeException failure) {
      // This runs on an executor, where nobody would hear of it.
      close(Status.fromThrowable(failure), new Metadata());
    } finally {
      lifetime.detach(previous);
    }
  }

  private boolean isCallersOwn(Status status) {
    return lifetime.isCancelled() || status.getCode() == Status.Code.DEADLINE_EXCEEDED;
  }

  private void close(Status status, Metadata trailers) {
    lifetime.close();
    listener.onClose(status, trailers);
  }

  /** Whether a request is a start that takes effect once, however often it is sent. */
  private static boolean hasKey(Object request) {
    if (request instanceof StartWorkflowRequest start) {
      return !start.getKey().isEmpty() || !start.getRunId().isEmpty();
    }
    if (request instanceof StartTxFlowRequest start) {
      return !start.getKey().isEmpty() || !start.getExecutionId().isEmpty();
    }
    return request instanceof SendPaymentRequest;
  }

  private static Status mayHaveTakenEffect(Status cause) {
    return Status.UNAVAILABLE
        .withDescription(
            "The sidecar was lost before it answered, so the call may or may not have taken effect")
        .augmentDescription(cause.getDescription())
        .withCause(cause.getCause());
  }
}
