package dev.sideflow.sdk;

import dev.sideflow.v1.Answer;
import dev.sideflow.v1.Thrown;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Answers that have not been sent. They wait here for as long as the host is cut off. */
final class Outbox {
  /** Leaves room for the tag and length around an answer. */
  private static final int MAX_ANSWER_BYTES = Sideflow.MAX_MESSAGE_BYTES - 8;

  /** Keeps a large answer from delaying many small ones. */
  private static final int BATCH_BYTES = 512 * 1024;

  private final Map<String, Answer> byCallbackId = new LinkedHashMap<>();
  private final Set<String> withdrawnIds = new HashSet<>();
  private boolean isClosed;

  /** An answer that cannot be sent would break the stream for all the others. */
  static Answer sendable(Answer answer) {
    int sizeBytes = answer.getSerializedSize();
    if (sizeBytes <= MAX_ANSWER_BYTES) {
      return answer;
    }
    String message =
        "The answer has %d bytes, and a message may have at most %d (16 MiB)"
            .formatted(sizeBytes, Sideflow.MAX_MESSAGE_BYTES);
    return answer.toBuilder()
        .setThrown(Thrown.newBuilder().setType("AnswerTooLarge").setMessage(message))
        .build();
  }

  synchronized boolean has(String callbackId) {
    return byCallbackId.containsKey(callbackId);
  }

  synchronized void add(Answer answer) {
    if (!isClosed) {
      byCallbackId.put(answer.getCallbackId(), answer);
      withdrawnIds.remove(answer.getCallbackId());
      notifyAll();
    }
  }

  /** For the answer to a withdrawn callback, which only frees its place on the present stream. */
  synchronized void addWithdrawn(Answer answer) {
    add(answer);
    withdrawnIds.add(answer.getCallbackId());
  }

  /**
   * Call it when a stream has ended. On a new one, such an answer could pass for a real failure.
   */
  synchronized void dropWithdrawn() {
    byCallbackId.keySet().removeAll(withdrawnIds);
    withdrawnIds.clear();
  }

  /** Likewise for one callback, once it has been delivered again. */
  synchronized void dropWithdrawn(String callbackId) {
    if (withdrawnIds.remove(callbackId)) {
      byCallbackId.remove(callbackId);
    }
  }

  /** Takes no more answers. Those that it has can still be sent. */
  synchronized void close() {
    isClosed = true;
    notifyAll();
  }

  /** Makes {@link #awaitBatch} look again at whether its stream has ended. */
  synchronized void wake() {
    notifyAll();
  }

  /** Gives the answers for one message, or none once there will be no more for this stream. */
  synchronized List<Answer> awaitBatch(BooleanSupplier hasStreamEnded) throws InterruptedException {
    while (!hasStreamEnded.getAsBoolean()) {
      if (isClosed || !byCallbackId.isEmpty()) {
        return takeBatch();
      }
      wait();
    }
    return List.of();
  }

  private List<Answer> takeBatch() {
    List<Answer> batch = new ArrayList<>();
    int batchBytes = 0;
    for (var answers = byCallbackId.values().iterator(); answers.hasNext(); answers.remove()) {
      Answer answer = answers.next();
      batchBytes += answer.getSerializedSize();
      if (!batch.isEmpty() && batchBytes > BATCH_BYTES) {
        break;
      }
      batch.add(answer);
      withdrawnIds.remove(answer.getCallbackId());
    }
    return batch;
  }
}
