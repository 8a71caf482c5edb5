package dev.sideflow.sdk;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/**
 * What a host offers. A null offer, a blank name and a repeated name are refused at once. A
 * reference that ends in {@code *} stands for all that begin with the text before it.
 */
public final class HostBuilder {
  private static final int DEFAULT_CONCURRENCY = 64;
  private static final int MAX_CONCURRENCY = 10_000;

  /** How many quick actions the sidecar may send ahead, so that no thread waits for the next. */
  private static final int DEFAULT_QUEUED = 960;

  final Registry<ActionExecutor> executors = new Registry<>("executor");
  final Registry<ErrorHandler> errorHandlers = new Registry<>("error handler");
  final Registry<HostedResource> resources = new Registry<>("resource");
  final Registry<Resolver> secrets = new Registry<>("secret resolver");
  final Registry<Resolver> payloads = new Registry<>("payload resolver");
  final List<Listener> listeners = new ArrayList<>();
  String name = "";
  int maxConcurrent = DEFAULT_CONCURRENCY;
  int maxQueued = DEFAULT_QUEUED;
  ExecutorProvider provider;
  ChainProvider chain;
  private ThreadFactory threadFactory = Executors.defaultThreadFactory();

  HostBuilder() {}

  /** Shown to operators. */
  public HostBuilder name(String name) {
    this.name = Objects.requireNonNull(name, "name");
    return this;
  }

  /**
   * How many callbacks run at once, each on a thread of its own. The default is 64, with a queue
   * behind them for actions that have proved quick. A host that sets it has no such queue.
   */
  public HostBuilder maxConcurrent(int maxConcurrent) {
    if (maxConcurrent < 1 || maxConcurrent > MAX_CONCURRENCY) {
      throw new IllegalArgumentException(
          "maxConcurrent is %d; it must be from 1 to %d".formatted(maxConcurrent, MAX_CONCURRENCY));
    }
    this.maxConcurrent = maxConcurrent;
    maxQueued = 0;
    return this;
  }

  /** Makes the threads on which callbacks run. */
  public HostBuilder threadFactory(ThreadFactory threadFactory) {
    this.threadFactory = Objects.requireNonNull(threadFactory, "threadFactory");
    return this;
  }

  public HostBuilder executor(String actionType, ActionExecutor executor) {
    executors.add(actionType, executor);
    return this;
  }

  /** Registers each under its own action type. Later changes to the list have no effect. */
  public HostBuilder executors(List<? extends NamedExecutor> list) {
    for (NamedExecutor executor : Objects.requireNonNull(list, "The list of executors is null")) {
      Objects.requireNonNull(executor, "The list of executors holds a null");
      executors.add(executor.actionType(), executor);
    }
    return this;
  }

  public HostBuilder provider(ExecutorProvider provider) {
    this.provider = Objects.requireNonNull(provider, "provider");
    return this;
  }

  /** Offers a handler under the name that a run or a stateless call asks for. */
  public HostBuilder errorHandler(String name, ErrorHandler handler) {
    errorHandlers.add(name, handler);
    return this;
  }

  /** Listeners are called in the order in which they were added. */
  public HostBuilder listener(Listener listener) {
    listeners.add(Objects.requireNonNull(listener, "A listener is null"));
    return this;
  }

  /** Adds them in order, or none for a null list. Later changes to the list have no effect. */
  public HostBuilder listeners(List<? extends Listener> list) {
    if (list != null) {
      list.forEach(this::listener);
    }
    return this;
  }

  /** Offers a {@link Signer}, or anything else that describes a reference. */
  public HostBuilder resource(String ref, HostedResource resource) {
    resources.add(ref, resource);
    return this;
  }

  /** Gives a sensitive parameter's value again after the sidecar has restarted. */
  public HostBuilder secret(String ref, Resolver resolver) {
    secrets.add(ref, resolver);
    return this;
  }

  /** Gives a signed transaction that is kept outside the store. */
  public HostBuilder payload(String ref, Resolver resolver) {
    payloads.add(ref, resolver);
    return this;
  }

  public HostBuilder chain(ChainProvider chain) {
    this.chain = Objects.requireNonNull(chain, "chain");
    return this;
  }

  /**
   * Returns at once, whether or not the sidecar is up. The host keeps the JVM running until it is
   * closed, and later changes to this builder do not reach it.
   */
  public Host attach(Sideflow sideflow) {
    return Host.start(sideflow, new Offers(this), threadFactory);
  }
}
