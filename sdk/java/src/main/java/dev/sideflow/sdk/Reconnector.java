package dev.sideflow.sdk;

import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Decides whether, and when, to open a broken stream again. */
final class Reconnector {
  private static final System.Logger LOG = System.getLogger(Reconnector.class.getName());
  private static final long FIRST_DELAY_MS = 50;

  /** The sidecar is next door and trying is cheap, while every second of waiting holds up runs. */
  private static final long MAX_DELAY_MS = 1_000;

  private final String address;
  private final ManagedChannel channel;
  private final Context.CancellableContext lifetime;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicInteger failures = new AtomicInteger();

  Reconnector(String address, ManagedChannel channel, Context.CancellableContext lifetime) {
    this.address = address;
    this.channel = channel;
    this.lifetime = lifetime;
    lifetime.addListener(context -> stopped.countDown(), Runnable::run);
  }

  /** Starts a call that {@link #stop} will cancel. */
  <T> T open(Supplier<T> call) {
    Context previous = lifetime.attach();
    try {
      return call.get();
    } finally {
      lifetime.detach(previous);
    }
  }

  void succeeded() {
    failures.set(0);
  }

  void stop() {
    lifetime.close();
  }

  boolean isStopped() {
    return lifetime.isCancelled();
  }

  /** Waits until it is time to try again, or gives false once stopped. A refusal is thrown on. */
  boolean awaitRetry(StatusRuntimeException failure) {
    if (isStopped()) {
      return false;
    }
    if (isRefusal(failure) || Thread.currentThread().isInterrupted()) {
      throw failure;
    }
    int earlierFailures = failures.getAndIncrement();
    if (earlierFailures == 0) {
      String cause = failure.getCause() == null ? "" : " (" + failure.getCause() + ")";
      LOG.log(
          Level.WARNING,
          "Waiting for the sidecar at {0}: {1}{2}",
          address,
          failure.getMessage(),
          cause);
    }
    // Left alone, the channel would back off for up to two minutes.
    channel.resetConnectBackoff();
    try {
      return !stopped.await(delayMs(earlierFailures), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw Status.CANCELLED.withCause(interruption).asRuntimeException();
    }
  }

  /** Jitter keeps the hosts of a restarted sidecar from all coming back at once. */
  private static long delayMs(int earlierFailures) {
    long mostMs = (long) Math.min(FIRST_DELAY_MS * Math.pow(2, earlierFailures), MAX_DELAY_MS);
    return ThreadLocalRandom.current().nextLong(mostMs / 2, mostMs);
  }

  /** A broken connection surfaces under many codes, so the code alone does not tell. */
  private static boolean isRefusal(StatusRuntimeException failure) {
    return switch (failure.getStatus().getCode()) {
      case UNAUTHENTICATED, PERMISSION_DENIED, UNIMPLEMENTED -> true;
      case UNAVAILABLE, INTERNAL -> false;
      default -> ErrorDetails.of(failure).isPresent();
    };
  }
}
