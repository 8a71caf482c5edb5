package dev.sideflow.sdk;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that all connections share. They end when idle, and never keep the JVM alive. */
final class Threads {
  /** For work that may block: a stream's writer, and the listeners of asynchronous stubs. */
  static final Executor POOL = Executors.newCachedThreadPool(Threads::daemon);

  static final ScheduledExecutorService TIMERS = timers();

  private Threads() {}

  private static ScheduledExecutorService timers() {
    var timers = new ScheduledThreadPoolExecutor(1, Threads::daemon);
    // Most deadlines are never reached, and must not pile up until their time.
    timers.setRemoveOnCancelPolicy(true);
    timers.setKeepAliveTime(1, TimeUnit.MINUTES);
    timers.allowCoreThreadTimeOut(true);
    return timers;
  }

  private static Thread daemon(Runnable work) {
    var thread = new Thread(work, "sideflow-calls");
    thread.setDaemon(true);
    return thread;
  }
}
