package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.Duration;
import dev.sideflow.v1.Payment;
import dev.sideflow.v1.PaymentServiceGrpc;
import dev.sideflow.v1.RunState;
import dev.sideflow.v1.SendPaymentRequest;
import dev.sideflow.v1.SendPaymentResponse;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class PayingTest {
  private static final SendPaymentRequest REFUND =
      SendPaymentRequest.newBuilder().setFromRef("account://treasury").build();
  private static final SendPaymentRequest WAITING =
      REFUND.toBuilder().setWait(Duration.newBuilder().setSeconds(60)).build();

  private final List<SendPaymentRequest> requests = new CopyOnWriteArrayList<>();
  private Server server;
  private Sideflow sideflow;

  @AfterEach
  void stop() {
    sideflow.close();
    server.shutdownNow();
  }

  @Test
  void repeatsItsRequestUntilItIsPaid() throws IOException {
    answer(Status.UNAVAILABLE, RunState.RUN_STATE_RUNNING, RunState.RUN_STATE_COMPLETED);
    assertEquals(RunState.RUN_STATE_COMPLETED, sideflow.pay(REFUND).getState());
    assertEquals(Collections.nCopies(3, WAITING), requests);
  }

  @ParameterizedTest
  @EnumSource(names = {"RUN_STATE_FAILED", "RUN_STATE_CANCELLED"})
  void throwsForAPaymentThatEndsUnpaid(RunState state) throws IOException {
    answer(state);
    var notPaid = assertThrows(NotPaidException.class, () -> sideflow.pay(REFUND));
    assertEquals(state, notPaid.payment().getState());
  }

  @Test
  void doesNotRepeatWhatIsRefusedOrCannotBeSent() throws IOException {
    answer(Status.PERMISSION_DENIED);
    assertThrows(StatusRuntimeException.class, () -> sideflow.pay(REFUND));
    assertThrows(IllegalArgumentException.class, () -> sideflow.pay(WAITING));
    sideflow.close();
    assertThrows(StatusRuntimeException.class, () -> sideflow.pay(REFUND));
    assertEquals(List.of(WAITING), requests);
  }

  /** Starts a sidecar that gives these answers in turn, each a status or a payment's state. */
  private void answer(Object... answers) throws IOException {
    var service =
        new PaymentServiceGrpc.PaymentServiceImplBase() {
          @Override
          public void sendPayment(
              SendPaymentRequest request, StreamObserver<SendPaymentResponse> response) {
            Object answer = answers[requests.size()];
            requests.add(request);
            if (answer instanceof RunState state) {
              response.onNext(
                  SendPaymentResponse.newBuilder()
                      .setPayment(Payment.newBuilder().setState(state))
                      .build());
              response.onCompleted();
            } else {
              response.onError(((Status) answer).asException());
            }
          }
        };
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(service)
            .build()
            .start();
    sideflow = Sideflow.connect("127.0.0.1:" + server.getPort());
  }
}
