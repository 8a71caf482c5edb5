package dev.sideflow.sdk;

import com.google.protobuf.Duration;
import dev.sideflow.v1.Payment;
import dev.sideflow.v1.PaymentServiceGrpc.PaymentServiceBlockingStub;
import dev.sideflow.v1.RunState;
import dev.sideflow.v1.SendPaymentRequest;
import io.grpc.StatusRuntimeException;

/** Sends a payment again and again until it has ended, which its id makes safe. */
final class Paying {
  /** How long one call waits before it is repeated. */
  private static final Duration WAIT = Duration.newBuilder().setSeconds(60).build();

  private Paying() {}

  static Payment untilPaid(
      PaymentServiceBlockingStub payments, Reconnector reconnector, SendPaymentRequest request) {
    try {
      if (request.hasWait()) {
        throw new IllegalArgumentException(
            "pay waits for the payment's end; leave out wait, or call payments().sendPayment");
      }
      SendPaymentRequest waiting = request.toBuilder().setWait(WAIT).build();
      while (true) {
        Payment payment = send(payments, reconnector, waiting);
        RunState state = payment.getState();
        if (state == RunState.RUN_STATE_COMPLETED) {
          return payment;
        }
        if (state == RunState.RUN_STATE_FAILED || state == RunState.RUN_STATE_CANCELLED) {
          throw new NotPaidException(payment);
        }
      }
    } finally {
      reconnector.stop();
    }
  }

  private static Payment send(
      PaymentServiceBlockingStub payments, Reconnector reconnector, SendPaymentRequest request) {
    while (true) {
      try {
        Payment payment = reconnector.open(() -> payments.sendPayment(request)).getPayment();
        reconnector.succeeded();
        return payment;
      } catch (StatusRuntimeException failure) {
        if (!reconnector.awaitRetry(failure)) {
          throw failure;
        }
      }
    }
  }
}
