package dev.sideflow.sdk;

import dev.sideflow.v1.Answer;
import dev.sideflow.v1.AttachRequest;
import dev.sideflow.v1.AttachResponse;
import dev.sideflow.v1.CallHost;
import dev.sideflow.v1.Hello;
import dev.sideflow.v1.HostServiceGrpc;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * Offers the application's code to the sidecar, and attaches again whenever the stream breaks. If
 * the sidecar refuses the host, as for a bad token or a reserved name, the methods that wait throw
 * that {@link StatusRuntimeException}.
 */
public final class Host implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Host.class.getName());

  /** How long closing waits for the sidecar to take the last answers. */
  private static final long FAREWELL_SECONDS = 5;

  private final HostServiceGrpc.HostServiceStub service;
  private final Reconnector reconnector;
  private final Hello hello;
  private final Outbox outbox = new Outbox();
  private final Jobs jobs;
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private volatile CompletableFuture<String> id = new CompletableFuture<>();
  private volatile boolean isClosing;

  private Host(Sideflow sideflow, Offers offers, ThreadFactory threadFactory) {
    // Callbacks are only handed on, which is quick enough for the transport's own thread.
    service = HostServiceGrpc.newStub(sideflow.channel()).withExecutor(Runnable::run);
    reconnector = sideflow.reconnector();
    hello = offers.hello;
    jobs = new Jobs(offers, outbox, threadFactory);
  }

  public static HostBuilder builder() {
    return new HostBuilder();
  }

  static Host start(Sideflow sideflow, Offers offers, ThreadFactory threadFactory) {
    var host = new Host(sideflow, offers, threadFactory);
    var thread = new Thread(host::serve, "sideflow-host");
    thread.setDaemon(false);
    thread.start();
    return host;
  }

  /** Waits until the host is attached. The id changes whenever it attaches again. */
  public String awaitId() throws InterruptedException {
    return await(id);
  }

  /**
   * Gives the {@code host} of a stateless call, once attached: this host's executors and listeners.
   *
   * @param errorHandler one of this host's, or the built-in {@code fail} or {@code retry}
   */
  public CallHost forCall(String errorHandler) throws InterruptedException {
    return CallHost.newBuilder()
        .setHostId(awaitId())
        .setErrorHandler(errorHandler)
        .setNotifyListeners(hello.getListener())
        .build();
  }

  /** Waits until the host, or its connection, has been closed. */
  public void awaitClosed() throws InterruptedException {
    await(closed);
  }

  /**
   * Sends the answers that are ready and leaves. Unfinished callbacks are interrupted, and the
   * sidecar delivers them again.
   */
  @Override
  public void close() {
    isClosing = true;
    jobs.close();
    if (id.isDone()) {
      closed
          .exceptionally(refusal -> null)
          .completeOnTimeout(null, FAREWELL_SECONDS, TimeUnit.SECONDS)
          .join();
    }
    reconnector.stop();
  }

  private void serve() {
    try {
      StatusRuntimeException ending;
      do {
        ending = attach();
      } while (!isClosing && reconnector.awaitRetry(ending));
      id.completeExceptionally(new IllegalStateException("The host is closed"));
      closed.complete(null);
    } catch (RuntimeException | InterruptedException failure) {
      LOG.log(Level.ERROR, "The host has stopped for good", failure);
      id.completeExceptionally(failure);
      closed.completeExceptionally(failure);
    } finally {
      jobs.close();
      reconnector.stop();
    }
  }

  /** Feeds one stream for as long as it lasts, and tells how it ended. */
  private StatusRuntimeException attach() throws InterruptedException {
    var responses = new Responses();
    StreamObserver<AttachRequest> requests = reconnector.open(() -> service.attach(responses));
    requests.onNext(AttachRequest.newBuilder().setHello(hello).build());
    // Answers are held back until the sidecar has spoken, so that a failed try takes none with it.
    CompletableFuture.anyOf(id, responses.ending).join();
    List<Answer> batch = outbox.awaitBatch(responses.ending::isDone);
    while (!batch.isEmpty()) {
      requests.onNext(AttachRequest.newBuilder().addAllAnswers(batch).build());
      batch = outbox.awaitBatch(responses.ending::isDone);
    }
    requests.onCompleted();
    StatusRuntimeException ending = responses.ending.join();
    jobs.carryOver();
    if (id.isDone()) {
      id = new CompletableFuture<>();
    }
    return ending;
  }

  private static <T> T await(CompletableFuture<T> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException wrapped) {
      throw wrapped.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(wrapped.getCause());
    }
  }

  private final class Responses implements StreamObserver<AttachResponse> {
    final CompletableFuture<StatusRuntimeException> ending = new CompletableFuture<>();

    @Override
    public void onNext(AttachResponse response) {
      if (!response.getHostId().isEmpty()) {
        reconnector.succeeded();
        id.complete(response.getHostId());
      }
      response.getCallbacksList().forEach(jobs::take);
      response.getWithdrawnCallbackIdsList().forEach(jobs::withdraw);
    }

    @Override
    public void onError(Throwable failure) {
      ending.complete(
          Status.fromThrowable(failure).asRuntimeException(Status.trailersFromThrowable(failure)));
      outbox.wake();
    }

    @Override
    public void onCompleted() {
      onError(Status.UNAVAILABLE.withDescription("It ended the stream").asRuntimeException());
    }
  }
}
