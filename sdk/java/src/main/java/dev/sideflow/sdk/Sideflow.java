package dev.sideflow.sdk;

import dev.sideflow.v1.BooksServiceGrpc;
import dev.sideflow.v1.ClockServiceGrpc;
import dev.sideflow.v1.EventServiceGrpc;
import dev.sideflow.v1.HostServiceGrpc;
import dev.sideflow.v1.Payment;
import dev.sideflow.v1.PaymentServiceGrpc;
import dev.sideflow.v1.PayoutServiceGrpc;
import dev.sideflow.v1.RecoveryServiceGrpc;
import dev.sideflow.v1.RunEvent;
import dev.sideflow.v1.RunServiceGrpc;
import dev.sideflow.v1.ScheduleServiceGrpc;
import dev.sideflow.v1.SendPaymentRequest;
import dev.sideflow.v1.SigningServiceGrpc;
import dev.sideflow.v1.StoreServiceGrpc;
import dev.sideflow.v1.StreamAllEventsRequest;
import dev.sideflow.v1.StreamAllEventsResponse;
import dev.sideflow.v1.StreamRunEventsRequest;
import dev.sideflow.v1.StreamRunEventsResponse;
import dev.sideflow.v1.TxFlowServiceGrpc;
import dev.sideflow.v1.WorkflowEngineServiceGrpc;
import dev.sideflow.v1.WorkflowServiceGrpc;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;

/**
 * One connection to a sidecar, with a blocking client for each service. It is safe to share between
 * threads. It connects at the first call, and again whenever the connection has been lost.
 *
 * <p>Its unary calls share one stream, and each keeps its own deadline, cancellation, {@code
 * traceparent} and error. If the stream breaks, a start that has a key or an id is sent once more.
 * Any other call then fails with {@code UNAVAILABLE}.
 */
public final class Sideflow implements AutoCloseable {
  /** The sidecar's own limit, in either direction. */
  static final int MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

  private final String address;
  private final ManagedChannel connection;
  private final Channel channel;
  private final Context.CancellableContext lifetime = Context.ROOT.withCancellation();

  Sideflow(String address, ManagedChannel connection) {
    this.address = address;
    this.connection = connection;
    channel = new SharedCalls(connection);
  }

  /** Takes {@code HOST:PORT} or {@code unix:PATH}. */
  public static Sideflow connect(String address) {
    return builder(address).connect();
  }

  /** For a connection with a token or TLS. */
  public static SideflowBuilder builder(String address) {
    return new SideflowBuilder(address);
  }

  public WorkflowEngineServiceGrpc.WorkflowEngineServiceBlockingStub engine() {
    return WorkflowEngineServiceGrpc.newBlockingStub(channel);
  }

  public WorkflowServiceGrpc.WorkflowServiceBlockingStub workflows() {
    return WorkflowServiceGrpc.newBlockingStub(channel);
  }

  public TxFlowServiceGrpc.TxFlowServiceBlockingStub txflows() {
    return TxFlowServiceGrpc.newBlockingStub(channel);
  }

  public PayoutServiceGrpc.PayoutServiceBlockingStub payouts() {
    return PayoutServiceGrpc.newBlockingStub(channel);
  }

  public PaymentServiceGrpc.PaymentServiceBlockingStub payments() {
    return PaymentServiceGrpc.newBlockingStub(channel);
  }

  public SigningServiceGrpc.SigningServiceBlockingStub signing() {
    return SigningServiceGrpc.newBlockingStub(channel);
  }

  public BooksServiceGrpc.BooksServiceBlockingStub books() {
    return BooksServiceGrpc.newBlockingStub(channel);
  }

  public ScheduleServiceGrpc.ScheduleServiceBlockingStub schedules() {
    return ScheduleServiceGrpc.newBlockingStub(channel);
  }

  public ClockServiceGrpc.ClockServiceBlockingStub clock() {
    return ClockServiceGrpc.newBlockingStub(channel);
  }

  public RunServiceGrpc.RunServiceBlockingStub runs() {
    return RunServiceGrpc.newBlockingStub(channel);
  }

  public RecoveryServiceGrpc.RecoveryServiceBlockingStub recovery() {
    return RecoveryServiceGrpc.newBlockingStub(channel);
  }

  public EventServiceGrpc.EventServiceBlockingStub events() {
    return EventServiceGrpc.newBlockingStub(channel);
  }

  public StoreServiceGrpc.StoreServiceBlockingStub store() {
    return StoreServiceGrpc.newBlockingStub(channel);
  }

  public HostServiceGrpc.HostServiceBlockingStub hosts() {
    return HostServiceGrpc.newBlockingStub(channel);
  }

  /** For the generated future and streaming stubs. Its calls carry the token too. */
  public Channel channel() {
    return channel;
  }

  /**
   * Queues a payment, and returns once it is paid and settled, across restarts of the sidecar. An
   * interrupt ends the wait, and does not cancel the payment.
   *
   * @throws NotPaidException if it has failed or was cancelled
   * @throws io.grpc.StatusRuntimeException if the sidecar refuses, or the wait is cut short. It may
   *     still be paid: call again with the same id, which is paid only once.
   */
  public Payment pay(SendPaymentRequest request) {
    return Paying.untilPaid(payments(), reconnector(), request);
  }

  /**
   * Gives each of a run's events once and in order, until the run has ended.
   *
   * @param afterSequence the last sequence number already handled, or 0 for none
   */
  public Follower<RunEvent> followRun(String runId, long afterSequence) {
    var request = StreamRunEventsRequest.newBuilder().setRunId(runId);
    return new Follower<>(
        reconnector(),
        last -> {
          request.setAfterSequence(last.map(RunEvent::getSequence).orElse(afterSequence));
          last.filter(RunEvent::hasTime).map(RunEvent::getTime).ifPresent(request::setAfterTime);
          return flatten(events().streamRunEvents(request.build()));
        });
  }

  /**
   * Gives the events of all runs in batches. Save a batch's cursor once its events are handled.
   *
   * @param cursor from an earlier batch, or empty to begin with the oldest event that is kept
   */
  public Follower<StreamAllEventsResponse> followAllRuns(String cursor) {
    return followAll(after(cursor));
  }

  /** As {@link #followAllRuns}, beginning with the first event after iteration has begun. */
  public Follower<StreamAllEventsResponse> followAllRunsFromNow() {
    return followAll(StreamAllEventsRequest.newBuilder().setFromNow(true).build());
  }

  /** Ends the calls, followers and hosts that use the connection. */
  @Override
  public void close() {
    lifetime.close();
    connection.shutdownNow();
  }

  Reconnector reconnector() {
    return new Reconnector(address, connection, lifetime.withCancellation());
  }

  private Follower<StreamAllEventsResponse> followAll(StreamAllEventsRequest first) {
    return new Follower<>(
        reconnector(),
        last ->
            events().streamAllEvents(last.map(batch -> after(batch.getCursor())).orElse(first)));
  }

  private static StreamAllEventsRequest after(String cursor) {
    return StreamAllEventsRequest.newBuilder().setCursor(cursor).build();
  }

  private static Iterator<RunEvent> flatten(Iterator<StreamRunEventsResponse> batches) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(batches, 0), false)
        .flatMap(batch -> batch.getEventsList().stream())
        .iterator();
  }
}
