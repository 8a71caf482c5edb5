package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sideflow.v1.Answer;
import dev.sideflow.v1.Callback;
import dev.sideflow.v1.ErrorPhase;
import dev.sideflow.v1.Executed;
import dev.sideflow.v1.HandleErrorCallback;
import dev.sideflow.v1.ListenerCall;
import dev.sideflow.v1.NotifyCallback;
import dev.sideflow.v1.ResolveCallback;
import dev.sideflow.v1.ResolvePurpose;
import dev.sideflow.v1.Thrown;
import dev.sideflow.v1.WorkflowError;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OffersTest {
  record Order(long lovelace) {}

  @Test
  void showsATraceContextToItsOwnCallbackAlone() {
    String sent = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
    ActionExecutor report = action -> Result.completed(Map.of("seen", TraceContext.traceparent()));
    Answer answer =
        new Offers(Host.builder().executor("act", report))
            .answer(Callbacks.execute("a").toBuilder().setTraceparent(sent).build());
    assertEquals("{\"seen\":\"" + sent + "\"}", answer.getExecuted().getResult().getOutputJson());
    assertEquals("", TraceContext.traceparent());
  }

  @Test
  void echoesNumbersExactly() {
    String json =
        "{\"a\":9007199254740993,\"b\":123456789012345678901234567890,\"c\":2.0,\"d\":1.2345678E7,\"e\":null}";
    assertEquals(
        json,
        execute(action -> Result.completed(action.inputs()), json)
            .getExecuted()
            .getResult()
            .getOutputJson());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"lovelace\":2.5}",
        "{\"lovelace\":9223372036854775808}",
        "{\"lovelace\":null}",
        "{}"
      })
  void bindsNoNumberThatWouldChange(String json) {
    assertTrue(execute(action -> Result.completed(action.inputs(Order.class)), json).hasThrown());
  }

  @Test
  void leavesMalformedResultsForTheSidecarToJudge() {
    assertEquals(
        Answer.newBuilder().setExecuted(Executed.getDefaultInstance()).build(),
        execute(action -> null, "{}"));
    var nullKey = Result.completed(Collections.singletonMap(null, 1));
    assertEquals("The output key null is not a string", nullKey.toProto().getOutputFault());
    var cycle = new HashMap<String, Object>();
    cycle.put("self", cycle);
    assertTrue(Result.completed(cycle).toProto().getOutputFault().contains("depth"));
  }

  @Test
  void cutsACauseChainThatLoops() {
    var first = new Exception("first");
    first.initCause(new Exception("second", first));
    Thrown thrown =
        execute(
                action -> {
                  throw first;
                },
                "{}")
            .getThrown();
    assertEquals(16, Stream.iterate(thrown, Thrown::hasCause, Thrown::getCause).count());
  }

  @ParameterizedTest
  @CsvSource({
    "INPUT_RESOLUTION, WorkflowException", "EXECUTOR_LOOKUP, WorkflowException",
        "EXECUTION, ReportedException",
    "RESULT_VALIDATION, WorkflowException", "OUTPUT_VALIDATION, WorkflowException",
        "OUTPUT_MAPPING, ReportedException",
    "EDGE_CONDITION, ReportedException"
  })
  void givesALegacyHandlerTheCauseOrTheErrorByPhase(String phase, String expectedClass) {
    var handler =
        new DefaultErrorHandler() {
          @Override
          public Resolution handleNodeError(
              Instance instance, Node node, Result result, Exception exception) {
            return Resolution.transition(exception.getClass().getSimpleName());
          }
        };
    var error =
        WorkflowError.newBuilder()
            .setPhase(ErrorPhase.valueOf("ERROR_PHASE_" + phase))
            .setCause(Thrown.newBuilder().setType("EvaluationError"));
    var callback =
        Callback.newBuilder()
            .setHandleError(HandleErrorCallback.newBuilder().setHandler("h").setError(error));
    Answer answer = new Offers(Host.builder().errorHandler("h", handler)).answer(callback.build());
    assertEquals(expectedClass, answer.getHandled().getResolution().getTargetNodeId());
  }

  @Test
  void letsAnErrorOutOfAListener() {
    var listener =
        new Listener() {
          @Override
          public void onWorkflowStarted(Instance instance) {
            throw new StackOverflowError();
          }
        };
    var callback =
        Callback.newBuilder()
            .setNotify(
                NotifyCallback.newBuilder().setCall(ListenerCall.LISTENER_CALL_WORKFLOW_STARTED));
    Answer answer = new Offers(Host.builder().listener(listener)).answer(callback.build());
    assertEquals("java.lang.StackOverflowError", answer.getFatal().getType());
  }

  @Test
  void resolvesByPurposeAndByTheClosestReference() {
    var offers =
        new Offers(
            Host.builder()
                .secret("s://*", ref -> "any")
                .secret("s://a*", ref -> "longer")
                .secret("s://ab", ref -> "exact")
                .payload("s://p", ref -> "payload"));
    var secret = ResolvePurpose.RESOLVE_PURPOSE_SECRET;
    var payload = ResolvePurpose.RESOLVE_PURPOSE_PAYLOAD;
    assertEquals("any", resolve(offers, secret, "s://p").getResolved());
    assertEquals("longer", resolve(offers, secret, "s://ac").getResolved());
    assertEquals("exact", resolve(offers, secret, "s://ab").getResolved());
    assertEquals("payload", resolve(offers, payload, "s://p").getResolved());
    assertEquals(
        "This host has no payload resolver for s://ab",
        resolve(offers, payload, "s://ab").getDeclined().getRefused());
  }

  private static Answer execute(ActionExecutor executor, String inputsJson) {
    return new Offers(Host.builder().executor("act", executor))
        .answer(Callbacks.execute("", inputsJson));
  }

  private static Answer resolve(Offers offers, ResolvePurpose purpose, String ref) {
    return offers.answer(
        Callback.newBuilder()
            .setResolve(ResolveCallback.newBuilder().setPurpose(purpose).setRef(ref))
            .build());
  }
}
