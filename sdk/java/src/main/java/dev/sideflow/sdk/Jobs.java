package dev.sideflow.sdk;

import dev.sideflow.v1.Answer;
import dev.sideflow.v1.Callback;
import dev.sideflow.v1.Thrown;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;

/**
 * The callbacks that a host has taken on. They outlive the stream that brought them, and run once.
 */
final class Jobs {
  private static final ThreadLocal<Job> CURRENT = new ThreadLocal<>();

  private final Offers offers;
  private final Outbox outbox;
  private final ExecutorService threads;
  private final Map<String, Job> byCallbackId = new HashMap<>();

  /** Jobs wait if the sidecar has sent them ahead, or if an earlier stream's are still running. */
  private final Set<Job> waiting = new LinkedHashSet<>();

  private int workers;
  private boolean isWorkerComing;

  Jobs(Offers offers, Outbox outbox, ThreadFactory threadFactory) {
    this.offers = offers;
    this.outbox = outbox;
    threads = Executors.newCachedThreadPool(threadFactory);
  }

  /**
   * Whether this thread's callback is withdrawn, even if the application has swallowed the
   * interrupt.
   */
  static boolean isWithdrawn() {
    Job job = CURRENT.get();
    return job != null && job.isWithdrawn;
  }

  synchronized void take(Callback callback) {
    Job known = byCallbackId.get(callback.getId());
    if (known != null && !known.isWithdrawn) {
      known.isCarriedOver = false;
      // The sidecar may have had this answer by now. It passes over a repeat, but waits on silence.
      if (known.answer != null) {
        send(known, known.answer);
      }
    } else if (!threads.isShutdown()) {
      outbox.dropWithdrawn(callback.getId());
      var job = new Job(callback);
      byCallbackId.put(callback.getId(), job);
      waiting.add(job);
      callWorker();
    }
  }

  synchronized void withdraw(String callbackId) {
    Job job = byCallbackId.get(callbackId);
    if (waiting.remove(job)) {
      job.isWithdrawn = true;
      send(job, thrown(job, "The callback was withdrawn"));
    } else if (job != null && job.thread != null) {
      job.isWithdrawn = true;
      job.thread.interrupt();
    }
  }

  /** Call it when a stream has ended. */
  synchronized void carryOver() {
    outbox.dropWithdrawn();
    // What has not begun is left to whichever host the sidecar delivers it to next.
    byCallbackId.values().removeIf(job -> job.isWithdrawn || waiting.contains(job));
    waiting.clear();
    byCallbackId.values().removeIf(job -> job.answer != null && !outbox.has(job.callback.getId()));
    byCallbackId.values().forEach(job -> job.isCarriedOver = true);
  }

  /** Leaves unfinished callbacks unanswered, so that they are delivered again and use no retry. */
  synchronized void close() {
    outbox.close();
    threads.shutdown();
    List.copyOf(byCallbackId.keySet()).forEach(this::withdraw);
  }

  /**
   * Calls one worker at a time, and each calls the next before it begins. So slow jobs all get a
   * thread, while a batch of quick ones is done by the first few, without waking the rest.
   */
  private void callWorker() {
    if (isWorkerComing || waiting.isEmpty() || workers >= offers.hello.getMaxConcurrent()) {
      return;
    }
    try {
      threads.execute(this::work);
      isWorkerComing = true;
      workers++;
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      // The workers that there are will get to the job, and must not lose their own.
      if (workers == 0) {
        throw noThread;
      }
    }
  }

  private void work() {
    Job job = arrive();
    while (job != null) {
      Answer answer;
      try {
        answer = Outbox.sendable(offers.answer(job.callback));
      } catch (RuntimeException | Error fault) {
        // Even describing an exception can fail, and silence would hold the run up for ever.
        answer = thrown(job, "Building the answer failed with " + fault.getClass().getName());
      }
      job = finishAndStart(job, answer);
    }
  }

  private synchronized Job arrive() {
    isWorkerComing = false;
    return start();
  }

  /** Gives this thread the next waiting job, or null if it has to stop. */
  private synchronized Job start() {
    if (waiting.isEmpty()) {
      workers--;
      return null;
    }
    Job job = waiting.iterator().next();
    waiting.remove(job);
    job.thread = Thread.currentThread();
    CURRENT.set(job);
    callWorker();
    return job;
  }

  private synchronized Job finishAndStart(Job job, Answer answer) {
    job.thread = null;
    CURRENT.remove();
    // A withdrawal that this job did not notice must not reach the thread's next job.
    Thread.interrupted();
    send(job, answer);
    return start();
  }

  private void send(Job job, Answer answer) {
    if (job.isWithdrawn) {
      // It is gone from the map if its stream has ended, or a new delivery has taken its place.
      if (byCallbackId.remove(job.callback.getId(), job)) {
        outbox.addWithdrawn(answer);
      }
      return;
    }
    outbox.add(answer);
    if (job.isCarriedOver) {
      job.answer = answer;
    } else {
      byCallbackId.remove(job.callback.getId());
    }
  }

  private static Answer thrown(Job job, String message) {
    return Answer.newBuilder()
        .setCallbackId(job.callback.getId())
        .setThrown(Thrown.newBuilder().setType("Unanswered").setMessage(message))
        .build();
  }

  private static final class Job {
    final Callback callback;
    Thread thread;
    Answer answer;
    volatile boolean isWithdrawn;

    /**
     * Set while only an earlier stream has delivered it, so the present one may deliver it again.
     */
    boolean isCarriedOver;

    Job(Callback callback) {
      this.callback = callback;
    }
  }
}
