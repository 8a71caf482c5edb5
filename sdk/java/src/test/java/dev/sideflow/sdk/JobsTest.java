package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.sideflow.v1.Answer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobsTest {
  private final Outbox outbox = new Outbox();
  private final BlockingQueue<Object> started = new LinkedBlockingQueue<>();
  private final Semaphore gate = new Semaphore(0);
  private final Jobs jobs =
      new Jobs(
          new Offers(Host.builder().maxConcurrent(1).executor("act", this::hold)),
          outbox,
          Thread::new);

  @AfterEach
  void close() {
    jobs.close();
    gate.release();
  }

  @Test
  void runsARedeliveredCallbackOnceAndRepeatsItsAnswer() throws Exception {
    start("a");
    jobs.carryOver();
    jobs.take(Callbacks.execute("a"));
    jobs.carryOver();
    gate.release();
    Answer answer = nextAnswer();
    jobs.take(Callbacks.execute("a"));
    assertSame(answer, nextAnswer());
    start("b");
  }

  @Test
  void answersAWithdrawnCallbackThatWasStillWaitingWithoutRunningIt() throws Exception {
    start("a");
    jobs.take(Callbacks.execute("b"));
    jobs.withdraw("b");
    assertEquals("The callback was withdrawn", nextAnswer().getThrown().getMessage());
    gate.release();
    start("c");
  }

  @Test
  void keepsAnUnnoticedWithdrawalFromTheNextCallback() throws Exception {
    start("a");
    jobs.take(Callbacks.execute("b"));
    jobs.withdraw("a");
    gate.release();
    assertEquals("{\"interrupted\":true}", nextAnswer().getExecuted().getResult().getOutputJson());
    gate.release();
    assertEquals("{\"interrupted\":false}", nextAnswer().getExecuted().getResult().getOutputJson());
  }

  @Test
  void dropsTheAnswersToWithdrawnCallbacksWithTheirStream() throws Exception {
    start("running");
    jobs.take(Callbacks.execute("waiting"));
    jobs.withdraw("waiting");
    jobs.withdraw("running");
    jobs.carryOver();
    jobs.take(Callbacks.execute("running"));
    gate.release();
    assertEquals("running", started.take());
    gate.release();
    assertEquals("{\"interrupted\":false}", nextAnswer().getExecuted().getResult().getOutputJson());
  }

  @Test
  void runsAWithdrawnCallbackAfreshWhenItIsDeliveredAgain() throws Exception {
    start("a");
    jobs.withdraw("a");
    jobs.take(Callbacks.execute("a"));
    gate.release(2);
    assertEquals("{\"interrupted\":false}", nextAnswer().getExecuted().getResult().getOutputJson());
  }

  @Test
  void leavesWhatHasNotBegunToTheNextDelivery() throws Exception {
    start("a");
    jobs.take(Callbacks.execute("sent ahead"));
    jobs.carryOver();
    gate.release();
    start("b");
  }

  @Test
  void givesEachSlowCallbackOfABatchAThread() throws Exception {
    var wide =
        new Jobs(new Offers(Host.builder().executor("act", this::hold)), outbox, Thread::new);
    var ids = Set.of("a", "b", "c");
    ids.forEach(id -> wide.take(Callbacks.execute(id)));
    assertEquals(ids, Set.of(started.take(), started.take(), started.take()));
    wide.close();
    gate.release(ids.size());
  }

  @Test
  void answersNothingThatClosingCutsShort() throws Exception {
    start("a");
    jobs.take(Callbacks.execute("b"));
    jobs.close();
    gate.release();
    assertEquals(List.of(), outbox.awaitBatch(() -> false));
  }

  @Test
  void batchesSmallAnswersAndSendsALargeOneAlone() throws Exception {
    Answer first = Answer.newBuilder().setCallbackId("a").build();
    Answer second = Answer.newBuilder().setCallbackId("b").build();
    Answer large = Answer.newBuilder().setCallbackId("c").setResolved("x".repeat(1 << 20)).build();
    List.of(first, second, large).forEach(outbox::add);
    assertEquals(List.of(first, second), outbox.awaitBatch(() -> false));
    assertEquals(List.of(large), outbox.awaitBatch(() -> false));
  }

  private Result hold(Action action) {
    started.add(action.inputs().get("id"));
    gate.acquireUninterruptibly();
    return Result.completed(Map.of("interrupted", Thread.currentThread().isInterrupted()));
  }

  private void start(String id) throws InterruptedException {
    jobs.take(Callbacks.execute(id));
    assertEquals(id, started.take());
  }

  private Answer nextAnswer() throws InterruptedException {
    List<Answer> batch = outbox.awaitBatch(() -> false);
    assertEquals(1, batch.size());
    return batch.get(0);
  }
}
