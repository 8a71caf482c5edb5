package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sideflow.v1.Call;
import dev.sideflow.v1.CallFailure;
import dev.sideflow.v1.CallResult;
import dev.sideflow.v1.CallServiceGrpc;
import dev.sideflow.v1.Closing;
import dev.sideflow.v1.Run;
import dev.sideflow.v1.StartWorkflowRequest;
import dev.sideflow.v1.StartWorkflowResponse;
import dev.sideflow.v1.StreamCallsRequest;
import dev.sideflow.v1.StreamCallsResponse;
import dev.sideflow.v1.WorkflowServiceGrpc;
import dev.sideflow.v1.WorkflowServiceGrpc.WorkflowServiceFutureStub;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SharedCallsTest {
  private final BlockingQueue<StreamCallsRequest> received = new LinkedBlockingQueue<>();
  private final List<String> keysSentAlone = new CopyOnWriteArrayList<>();
  private volatile StreamObserver<StreamCallsResponse> stream;
  private Server server;
  private Sideflow sideflow;
  private WorkflowServiceFutureStub workflows;

  @BeforeEach
  void serve() throws IOException {
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(new Calls())
            .addService(new Workflows())
            .build()
            .start();
    sideflow = Sideflow.connect("127.0.0.1:" + server.getPort());
    workflows = WorkflowServiceGrpc.newFutureStub(sideflow.channel());
  }

  @AfterEach
  void stop() {
    sideflow.close();
    server.shutdownNow();
  }

  @Test
  void givesEachStartItsOwnOutcomeInAnyOrder() throws Exception {
    var first = share("");
    var second = share("");
    var failure = CallFailure.newBuilder().setStatus(Status.Code.NOT_FOUND.value());
    stream.onNext(response(CallResult.newBuilder().setId(2).setFailure(failure)));
    assertEquals("NOT_FOUND", outcome(second));
    succeed(1);
    assertEquals("shared", outcome(first));
  }

  @Test
  void keepsAStartsDeadlineTraceAndCancellationToItself() throws Exception {
    var context = Context.current().withCancellation();
    var traced = withHeader("traceparent").withDeadlineAfter(1, TimeUnit.HOURS);
    var cancelled = context.call(() -> traced.startWorkflow(keyed("a")));
    Call first = received.take().getCalls(0);
    assertEquals("value", first.getTraceparent());
    assertTrue(first.getTimeoutMs() > 3_000_000 && first.getTimeoutMs() <= 3_600_001);

    var other = workflows.startWorkflow(keyed("b"));
    Call second = received.take().getCalls(0);
    assertEquals("0", second.getTimeoutMs() + second.getTraceparent());
    context.cancel(null);
    assertEquals("CANCELLED", outcome(cancelled));
    assertEquals(List.of(1L), received.take().getCancelledIdsList());

    var brief = workflows.withDeadlineAfter(10, TimeUnit.MILLISECONDS);
    assertEquals("DEADLINE_EXCEEDED", outcome(brief.startWorkflow(keyed("c"))));
    succeed(1);
    succeed(2);
    assertEquals("shared", outcome(other));
  }

  @Test
  void cancelsTheStartOfAThreadThatIsInterrupted() throws Exception {
    var blocked = new FutureTask<>(() -> sideflow.workflows().startWorkflow(keyed("a")));
    var thread = new Thread(blocked);
    thread.start();
    received.take();
    thread.interrupt();
    assertEquals("CANCELLED", outcome(blocked));
    assertEquals(List.of(1L), received.take().getCancelledIdsList());
  }

  @Test
  void repeatsOnlyWhatHasAKeyWhenTheStreamBreaks() throws Exception {
    var starts = List.of(share(""), share("a"), share("refused"));
    stream.onError(Status.INTERNAL.asException());
    assertEquals("UNAVAILABLE", outcome(starts.get(0)));
    assertEquals("alone", outcome(starts.get(1)));
    // The first try may have taken effect, which a refusal would deny.
    assertEquals("UNAVAILABLE", outcome(starts.get(2)));
    assertEquals(List.of("a", "refused"), keysSentAlone.stream().sorted().toList());
  }

  @Test
  void sendsAgainWhatWasNotTakenEvenWithNoKey() throws Exception {
    var taken = share("");
    var notTaken = share("");
    var closing = stream;
    closing.onNext(
        StreamCallsResponse.newBuilder().setClosing(Closing.newBuilder().setLastCallId(1)).build());
    assertEquals("alone", outcome(notTaken));

    var turnedAway = share("");
    stream.onError(Status.UNAUTHENTICATED.asException());
    assertEquals("alone", outcome(turnedAway));

    // After the first response, the same status proves nothing.
    closing.onError(Status.UNAUTHENTICATED.asException());
    assertEquals("UNAVAILABLE", outcome(taken));
  }

  @Test
  void sendsAloneWhatTheStreamCannotCarry() throws Exception {
    var large = StartWorkflowRequest.newBuilder().setContextJson(" ".repeat(300_000)).build();
    assertEquals("alone", outcome(workflows.startWorkflow(large)));
    assertEquals("alone", outcome(workflows.withWaitForReady().startWorkflow(keyed(""))));
    assertEquals("alone", outcome(withHeader("authorization").startWorkflow(keyed(""))));
  }

  @Test
  void endsItsCallsWhenItIsClosed() throws Exception {
    var start = share("a");
    sideflow.close();
    assertEquals("UNAVAILABLE", outcome(start));
    assertEquals("UNAVAILABLE", outcome(workflows.startWorkflow(keyed(""))));
  }

  /** Returns once the start has arrived, so the ids are 1, 2 and so on. */
  private Future<StartWorkflowResponse> share(String key) throws InterruptedException {
    var start = workflows.startWorkflow(keyed(key));
    received.take();
    return start;
  }

  private void succeed(long id) {
    stream.onNext(
        response(CallResult.newBuilder().setId(id).setResponse(started("shared").toByteString())));
  }

  private WorkflowServiceFutureStub withHeader(String name) {
    var headers = new Metadata();
    headers.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), "value");
    return workflows.withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  /** The run's id, or the status of the failure. */
  private static String outcome(Future<StartWorkflowResponse> start) throws InterruptedException {
    try {
      return start.get().getRun().getId();
    } catch (ExecutionException failure) {
      return Status.fromThrowable(failure).getCode().name();
    }
  }

  private static StartWorkflowRequest keyed(String key) {
    return StartWorkflowRequest.newBuilder().setKey(key).build();
  }

  private static StartWorkflowResponse started(String runId) {
    return StartWorkflowResponse.newBuilder().setRun(Run.newBuilder().setId(runId)).build();
  }

  private static StreamCallsResponse response(CallResult.Builder result) {
    return StreamCallsResponse.newBuilder().addResults(result).build();
  }

  private final class Calls extends CallServiceGrpc.CallServiceImplBase {
    @Override
    public StreamObserver<StreamCallsRequest> streamCalls(
        StreamObserver<StreamCallsResponse> responses) {
      stream = responses;
      return new StreamObserver<>() {
        @Override
        public void onNext(StreamCallsRequest request) {
          received.add(request);
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onCompleted() {}
      };
    }
  }

  private final class Workflows extends WorkflowServiceGrpc.WorkflowServiceImplBase {
    @Override
    public void startWorkflow(
        StartWorkflowRequest request, StreamObserver<StartWorkflowResponse> response) {
      keysSentAlone.add(request.getKey());
      if (request.getKey().equals("refused")) {
        response.onError(Status.RESOURCE_EXHAUSTED.asException());
      } else {
        response.onNext(started("alone"));
        response.onCompleted();
      }
    }
  }
}
