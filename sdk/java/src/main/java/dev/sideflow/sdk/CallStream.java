package dev.sideflow.sdk;

import dev.sideflow.v1.Call;
import dev.sideflow.v1.CallResult;
import dev.sideflow.v1.CallServiceGrpc;
import dev.sideflow.v1.StreamCallsRequest;
import dev.sideflow.v1.StreamCallsResponse;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One {@code StreamCalls} stream. It gives an outcome to each call that is not given up. */
final class CallStream extends ClientCall.Listener<StreamCallsResponse> {
  private static final int MAX_CALLS_PER_MESSAGE = 1_000;
  private static final int BATCH_BYTES = 512 * 1024;
  private static final long MAX_TIMEOUT_MS = 0xffff_ffffL;

  /** A stream with no call under way is ended, as it takes up a place in the sidecar. */
  private static final long IDLE_SECONDS = 10;

  /** What became of a call. */
  sealed interface Outcome {}

  record Answered(CallResult result) implements Outcome {}

  /** It has done nothing, so it is safe to send again. */
  record NotTaken() implements Outcome {}

  /** The stream ended after the call was sent and before its result came. */
  record Lost(Status status) implements Outcome {}

  record GivenUp(Status status) implements Outcome {}

  static final class Pending {
    final Call.Builder call = Call.newBuilder();
    final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private final Deadline deadline;

    /** Takes null for no deadline. */
    Pending(Deadline deadline) {
      this.deadline = deadline;
    }
  }

  private final ClientCall<StreamCallsRequest, StreamCallsResponse> stream;
  private final NavigableMap<Long, Pending> byId = new TreeMap<>();
  private final List<Long> cancelledIds = new ArrayList<>();
  private long lastId;
  private long lastSentId;
  private boolean takesCalls = true;
  private boolean hasSpoken;

  private CallStream(Channel connection) {
    // The stream serves many callers, so it has the context of none.
    Context previous = Context.ROOT.attach();
    try {
      // Results are only handed on, which is quick enough for the transport's own thread.
      var options = CallOptions.DEFAULT.withExecutor(Runnable::run);
      stream = connection.newCall(CallServiceGrpc.getStreamCallsMethod(), options);
    } finally {
      Context.ROOT.detach(previous);
    }
  }

  static CallStream open(Channel connection, Pending first) {
    var opened = new CallStream(connection);
    opened.add(first);
    Threads.POOL.execute(opened::write);
    return opened;
  }

  synchronized boolean add(Pending pending) {
    if (takesCalls) {
      pending.call.setId(++lastId);
      byId.put(lastId, pending);
      notifyAll();
    }
    return takesCalls;
  }

  /** Forgets a call. One that is still queued is never sent. */
  synchronized void giveUp(Pending pending) {
    long id = pending.call.getId();
    if (byId.remove(id) != null && id <= lastSentId) {
      cancelledIds.add(id);
      notifyAll();
    }
  }

  @Override
  public synchronized void onReady() {
    notifyAll();
  }

  @Override
  public void onMessage(StreamCallsResponse response) {
    hasSpoken = true;
    for (CallResult result : response.getResultsList()) {
      Pending answered = remove(result.getId());
      if (answered != null) {
        answered.outcome.complete(new Answered(result));
      }
    }
    if (response.hasClosing()) {
      settle(retire(response.getClosing().getLastCallId()), new NotTaken());
    }
  }

  @Override
  public void onClose(Status status, Metadata trailers) {
    boolean tookNone = !hasSpoken && isTurnedAway(status, trailers);
    settle(retire(tookNone ? 0 : Long.MAX_VALUE), new NotTaken());
    settle(end(), new Lost(status));
  }

  private void write() {
    try {
      stream.start(this, new Metadata());
      stream.request(Integer.MAX_VALUE);
      for (var message = awaitMessage(); message != null; message = awaitMessage()) {
        stream.sendMessage(message);
      }
      stream.halfClose();
    } catch (RuntimeException | InterruptedException failure) {
      stream.cancel("Could not write to the stream of calls", failure);
      onClose(Status.fromThrowable(failure), new Metadata());
    }
  }

  /** Gives null once there will be nothing more to send. */
  private synchronized StreamCallsRequest awaitMessage() throws InterruptedException {
    long idleAtNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(IDLE_SECONDS);
    // Calls wait here until the stream is ready, so that they are known to be unsent if it never
    // is.
    while (!hasUnsent() || !stream.isReady()) {
      long leftNanos = idleAtNanos - System.nanoTime();
      if (byId.isEmpty() && cancelledIds.isEmpty() && (leftNanos <= 0 || !takesCalls)) {
        takesCalls = false;
        return null;
      }
      TimeUnit.NANOSECONDS.timedWait(
          this, leftNanos > 0 ? leftNanos : TimeUnit.SECONDS.toNanos(IDLE_SECONDS));
    }
    return takeMessage();
  }

  private boolean hasUnsent() {
    return byId.higherKey(lastSentId) != null || !cancelledIds.isEmpty();
  }

  private StreamCallsRequest takeMessage() {
    var message = StreamCallsRequest.newBuilder().addAllCancelledIds(cancelledIds);
    cancelledIds.clear();
    int sizeBytes = 0;
    for (Pending next : byId.tailMap(lastSentId, false).values()) {
      message.addCalls(next.call.setTimeoutMs(timeoutMs(next.deadline)));
      lastSentId = next.call.getId();
      sizeBytes += next.call.getRequest().size();
      if (sizeBytes >= BATCH_BYTES || message.getCallsCount() == MAX_CALLS_PER_MESSAGE) {
        break;
      }
    }
    return message.build();
  }

  private synchronized Pending remove(long id) {
    return byId.remove(id);
  }

  /** Takes no more calls, and gives back those that were not sent or have a higher id than this. */
  private synchronized List<Pending> retire(long lastTakenId) {
    takesCalls = false;
    var notTaken = byId.tailMap(Math.min(lastTakenId, lastSentId), false);
    List<Pending> calls = List.copyOf(notTaken.values());
    notTaken.clear();
    return calls;
  }

  private synchronized List<Pending> end() {
    cancelledIds.clear();
    notifyAll();
    return retire(0);
  }

  /** A caller's code may run at once, so the lock must not be held. */
  private static void settle(List<Pending> calls, Outcome outcome) {
    calls.forEach(pending -> pending.outcome.complete(outcome));
  }

  /** Whether a stream that ends so, before its first response, has had none of its calls read. */
  private static boolean isTurnedAway(Status status, Metadata trailers) {
    return switch (status.getCode()) {
      case UNIMPLEMENTED, UNAUTHENTICATED, PERMISSION_DENIED -> true;
      default ->
          ErrorDetails.of(status.asException(trailers))
              .filter(detail -> detail.getCode().equals("OVERLOADED"))
              .isPresent();
    };
  }

  /** 0 means never, and also stands for a deadline too far off for the field. The call keeps it. */
  private static int timeoutMs(Deadline deadline) {
    long leftMs =
        deadline == null ? 0 : Math.max(deadline.timeRemaining(TimeUnit.MILLISECONDS), 0) + 1;
    return leftMs > MAX_TIMEOUT_MS ? 0 : (int) leftMs;
  }
}
