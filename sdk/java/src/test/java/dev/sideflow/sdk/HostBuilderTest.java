package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sideflow.v1.Hello;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostBuilderTest {
  record Named(String actionType) implements NamedExecutor {
    @Override
    public Result execute(Action action) {
      return Result.completed();
    }
  }

  @Test
  void refusesNullsInRegistrations() {
    assertThrows(NullPointerException.class, () -> Host.builder().executors(null));
    assertThrows(
        NullPointerException.class,
        () -> Host.builder().executors(Arrays.asList(new Named("a"), null)));
    assertThrows(
        NullPointerException.class,
        () -> Host.builder().listeners(Collections.singletonList(null)));
    assertThrows(NullPointerException.class, () -> Host.builder().executor("a", null));
  }

  @ParameterizedTest
  @CsvSource(
      value = {"null, not blank", "' ', not blank", "a, registered for \"a\""},
      nullValues = "null")
  void refusesABlankOrRepeatedActionType(String actionType, String reason) {
    var executors = List.of(new Named("a"), new Named(actionType));
    var refusal =
        assertThrows(IllegalArgumentException.class, () -> Host.builder().executors(executors));
    assertTrue(refusal.getMessage().contains(reason), refusal.getMessage());
  }

  @Test
  void letsAnExceptionFromActionTypeOut() {
    var broken = new IllegalStateException();
    var executor =
        new NamedExecutor() {
          @Override
          public String actionType() {
            throw broken;
          }

          @Override
          public Result execute(Action action) {
            return null;
          }
        };
    assertSame(
        broken,
        assertThrows(RuntimeException.class, () -> Host.builder().executors(List.of(executor))));
  }

  @Test
  void copiesListsAndTakesNullForNoListeners() {
    var executors = new ArrayList<>(List.of(new Named("a")));
    var listeners = new ArrayList<Listener>();
    HostBuilder builder = Host.builder().executors(executors).listeners(listeners).listeners(null);
    executors.add(new Named("b"));
    listeners.add(new Listener() {});
    Hello hello = new Offers(builder).hello;
    assertEquals(List.of("a"), hello.getActionTypesList());
    assertFalse(hello.getListener());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10_001})
  void refusesAConcurrencyOutOfRange(int maxConcurrent) {
    assertThrows(IllegalArgumentException.class, () -> Host.builder().maxConcurrent(maxConcurrent));
  }
}
