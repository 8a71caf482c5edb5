package dev.sideflow.sdk;

import dev.sideflow.v1.Payment;

/**
 * A payment has failed or was cancelled. It has not paid, and will not unless an operator resumes
 * it.
 */
public final class NotPaidException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Payment payment;

  NotPaidException(Payment payment) {
    super("Payment %s was not paid: %s".formatted(payment.getRunId(), reasonOf(payment)));
    this.payment = payment;
  }

  public Payment payment() {
    return payment;
  }

  private static String reasonOf(Payment payment) {
    return payment.getErrorMessage().isEmpty() ? "it was cancelled" : payment.getErrorMessage();
  }
}
