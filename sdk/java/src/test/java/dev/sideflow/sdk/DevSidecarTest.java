package dev.sideflow.sdk;

import static dev.sideflow.sdk.SharedVectors.MNEMONICS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.Duration;
import dev.sideflow.v1.Amount;
import dev.sideflow.v1.PayoutItem;
import dev.sideflow.v1.SendPaymentRequest;
import dev.sideflow.v1.SignCallback;
import dev.sideflow.v1.StartTxFlowRequest;
import dev.sideflow.v1.StartWorkflowRequest;
import dev.sideflow.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The kit against a real sidecar, which its own test helper starts. */
@Timeout(120)
class DevSidecarTest {
  private static final String ONE_ACTION =
      """
      {"id": "one", "name": "One",
       "nodes": [{"id": "a", "type": "start"}, {"id": "c", "type": "end"},
                 {"id": "b", "type": "action", "config": {"actionType": "%s"}}],
       "edges": [{"id": "ab", "source": "a", "target": "b"},
                 {"id": "bc", "source": "b", "target": "c"}]}
      """;
  private static final String PAYMENT =
      """
      api_version: txflow.cardano-client.dev/v1
      kind: TxFlow
      metadata: { name: payment }
      spec:
        network: preview
        steps:
          - id: pay
            transaction:
              tx:
                from_ref: account://wallet
                intents: [{ type: payment, address: %s, amounts: [{ unit: lovelace, quantity: %d }] }]
              context:
                signers: [{ ref: "account://wallet", scope: payment }]
      """;
  private static final Duration WAIT = Duration.newBuilder().setSeconds(60).build();

  private static DevSidecar sidecar;

  @BeforeAll
  static void start() throws Exception {
    Signer wallet =
        Signer.builder(Network.TESTNET)
            .wallet(WalletKeys.fromMnemonic(MNEMONICS.keys().get(0).phrase()))
            .bodyApproval(DevSidecarTest::isWithinLimit)
            .build();
    sidecar = checkout().fund(wallet.address()).args("--settlement-depth=1").start();
    Host.builder()
        .executor("trace", action -> Result.completed(Map.of("trace", TraceContext.traceparent())))
        .resource("account://wallet", wallet)
        .attach(sidecar.sideflow())
        .awaitId();
  }

  @AfterAll
  static void stop() {
    sidecar.close();
    assertEquals(0, ProcessHandle.current().children().count());
  }

  @Test
  void givesEachStartItsOwnTraceDeadlineAndError() {
    var workflows = sidecar.sideflow().workflows();
    for (String traceId : new String[] {"1".repeat(32), "2".repeat(32)}) {
      var run = traced(workflows, traceId).startWorkflow(startOf("trace")).getRun();
      assertTrue(run.getWorkflow().getInstanceJson().contains(traceId));
    }
    var brief = workflows.withDeadlineAfter(50, TimeUnit.MILLISECONDS);
    assertEquals(
        Status.Code.DEADLINE_EXCEEDED,
        failure(brief, startOf("nobody-offers-it")).getStatus().getCode());

    var unknown = StartWorkflowRequest.newBuilder().setName("unknown").build();
    var shared = failure(workflows, unknown);
    var alone = failure(workflows.withWaitForReady(), unknown);
    assertEquals(alone.getMessage(), shared.getMessage());
    assertEquals(ErrorDetails.of(alone).orElseThrow(), ErrorDetails.of(shared).orElseThrow());
  }

  @Test
  void paysFromAMnemonicWithinTheSignersOwnLimit() {
    String to = MNEMONICS.keys().get(1).testnetAddress();
    var amount = Amount.newBuilder().setUnit("lovelace").setQuantity(10_000_000);
    var item = PayoutItem.newBuilder().setId("within").setAddress(to).addAmounts(amount);
    sidecar
        .sideflow()
        .pay(SendPaymentRequest.newBuilder().setFromRef("account://wallet").setItem(item).build());

    var over =
        StartTxFlowRequest.newBuilder()
            .setDocument(PAYMENT.formatted(to, 10_000_001))
            .setWait(WAIT);
    String message =
        sidecar.sideflow().txflows().startTxFlow(over.build()).getResult().getError().getMessage();
    assertTrue(message.contains("did not approve"), message);
  }

  @Test
  void saysWhyASidecarDidNotStart() {
    Map.of(
            "give its command", DevSidecar.builder().command("no-such-sideflow"),
            "--no-such-flag", checkout().args("--no-such-flag"))
        .forEach(
            (expected, builder) -> {
              String message = assertThrows(IOException.class, builder::start).getMessage();
              assertTrue(message.contains(expected), message);
            });
  }

  private static DevSidecar.Builder checkout() {
    return DevSidecar.builder().command("node", "../../bin/sideflow.js");
  }

  private static boolean isWithinLimit(SignCallback request, Body body) {
    return body.outflow().lovelace() - body.feeLovelace() <= 10_000_000;
  }

  private static StartWorkflowRequest startOf(String actionType) {
    return StartWorkflowRequest.newBuilder()
        .setDocument(ONE_ACTION.formatted(actionType))
        .setWait(WAIT)
        .build();
  }

  private static WorkflowServiceBlockingStub traced(
      WorkflowServiceBlockingStub stub, String traceId) {
    var headers = new Metadata();
    headers.put(
        Metadata.Key.of("traceparent", Metadata.ASCII_STRING_MARSHALLER),
        "00-" + traceId + "-00000000000000ab-01");
    return stub.withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  private static StatusRuntimeException failure(
      WorkflowServiceBlockingStub stub, StartWorkflowRequest request) {
    return assertThrows(StatusRuntimeException.class, () -> stub.startWorkflow(request));
  }
}
