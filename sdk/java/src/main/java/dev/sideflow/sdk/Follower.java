package dev.sideflow.sdk;

import io.grpc.StatusRuntimeException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;

/**
 * Events for one thread to loop over. It goes on from its cursor when the sidecar restarts, and
 * reads only as fast as the loop.
 *
 * <p>The loop throws {@link StatusRuntimeException} if its thread is interrupted, or if the sidecar
 * refuses, as with {@code EVENTS_COMPACTED}; {@link ErrorDetails} gives the code.
 */
public final class Follower<T> implements Iterable<T>, AutoCloseable {
  private final Reconnector reconnector;
  private final Function<Optional<T>, Iterator<T>> openAfter;
  private Optional<T> last = Optional.empty();
  private Iterator<T> stream;

  /** Set once an item has been promised, so that closing cannot take it back. */
  private boolean isReady;

  Follower(Reconnector reconnector, Function<Optional<T>, Iterator<T>> openAfter) {
    this.reconnector = reconnector;
    this.openAfter = openAfter;
  }

  /** All iterators share one position, so a second loop goes on where the first stopped. */
  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        isReady = isReady || awaitNext();
        return isReady;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        isReady = false;
        last = Optional.of(stream.next());
        return last.get();
      }
    };
  }

  /** Ends the loop without an error. Any thread may call it. */
  @Override
  public void close() {
    reconnector.stop();
  }

  private boolean awaitNext() {
    while (!reconnector.isStopped()) {
      try {
        if (stream == null) {
          stream = reconnector.open(() -> openAfter.apply(last));
        }
        boolean hasNext = stream.hasNext();
        reconnector.succeeded();
        return hasNext;
      } catch (StatusRuntimeException failure) {
        stream = null;
        reconnector.awaitRetry(failure);
      }
    }
    return false;
  }
}
