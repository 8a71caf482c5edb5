package scenario;

import static scenario.ScenarioHost.say;

import com.google.protobuf.ByteString;
import com.google.protobuf.Duration;
import com.google.protobuf.Timestamp;
import dev.sideflow.sdk.NotPaidException;
import dev.sideflow.sdk.Sideflow;
import dev.sideflow.sdk.SigningKey;
import dev.sideflow.v1.AddPayoutItemsRequest;
import dev.sideflow.v1.AddScheduleRequest;
import dev.sideflow.v1.AddWitnessRequest;
import dev.sideflow.v1.AdvanceClockRequest;
import dev.sideflow.v1.Amount;
import dev.sideflow.v1.AwaitRunRequest;
import dev.sideflow.v1.CompleteNodeRequest;
import dev.sideflow.v1.CountRunsRequest;
import dev.sideflow.v1.DraftPayoutRequest;
import dev.sideflow.v1.ExecutePayoutRequest;
import dev.sideflow.v1.FindPaymentsRequest;
import dev.sideflow.v1.GetBalanceRequest;
import dev.sideflow.v1.ListRunsRequest;
import dev.sideflow.v1.ListTasksRequest;
import dev.sideflow.v1.ListWaitingBodiesRequest;
import dev.sideflow.v1.MigrateWorkflowRequest;
import dev.sideflow.v1.NodeResult;
import dev.sideflow.v1.PayoutItem;
import dev.sideflow.v1.ResultStatus;
import dev.sideflow.v1.SealPayoutRequest;
import dev.sideflow.v1.SendPaymentRequest;
import dev.sideflow.v1.StreamStatementRequest;
import dev.sideflow.v1.Witness;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The scenario host's calls to the sidecar's services. */
record ServiceCalls(Sideflow sideflow) {
  private static final String TREASURY = "account://treasury";
  private static final Map<String, String> LABELS = Map.of("team", "support");

  void cosign(Path keys, String runId) throws Exception {
    SigningKey key = SigningKey.read(keys.resolve("offline.skey"));
    var listing = ListWaitingBodiesRequest.newBuilder().setRunId(runId);
    for (var body : sideflow.signing().listWaitingBodies(listing.build()).getBodiesList()) {
      byte[] signature = key.sign(HexFormat.of().parseHex(body.getTransactionHash()));
      var witness =
          Witness.newBuilder()
              .setPublicKey(ByteString.copyFrom(key.publicKey()))
              .setSignature(ByteString.copyFrom(signature));
      var request = AddWitnessRequest.newBuilder().setRunId(runId).setWitness(witness);
      var added = sideflow.signing().addWitness(request.build());
      say("witnessed", added.getTransactionHash(), added.getKeyHash());
    }
  }

  void callAll(String to, String runId) {
    pay(item("refund", to, 2_000_000));
    pay(item("too-much", to, 1_000_000_000_000_000L));
    var count =
        CountRunsRequest.newBuilder().setFilter(ListRunsRequest.newBuilder().putAllLabels(LABELS));
    say("labelled", sideflow.runs().countRuns(count.build()).getCount());
    payOut(item("wage", to, 3_000_000));
    readBooks();
    migrateAndApprove(runId);
    var schedule =
        AddScheduleRequest.newBuilder()
            .setName("yearly")
            .setWorkflow("review")
            .setCron("@yearly")
            .setZone("UTC");
    sideflow.schedules().addSchedule(schedule.build());
    var year = Duration.newBuilder().setSeconds(TimeUnit.DAYS.toSeconds(366));
    sideflow.clock().advanceClock(AdvanceClockRequest.newBuilder().setDuration(year).build());
  }

  private static PayoutItem item(String id, String to, long lovelace) {
    var amount = Amount.newBuilder().setUnit("lovelace").setQuantity(lovelace);
    return PayoutItem.newBuilder().setId(id).setAddress(to).addAmounts(amount).build();
  }

  private void pay(PayoutItem item) {
    var request =
        SendPaymentRequest.newBuilder().setFromRef(TREASURY).setItem(item).putAllLabels(LABELS);
    try {
      say("paid", sideflow.pay(request.build()).getReceipt().getTransactionHash());
    } catch (NotPaidException notPaid) {
      say("unpaid", notPaid.payment().getErrorCode());
    }
  }

  private void payOut(PayoutItem item) {
    var payouts = sideflow.payouts();
    var draft =
        DraftPayoutRequest.newBuilder().setKey("wages").setName("Wages").setFromRef(TREASURY);
    String id = payouts.draftPayout(draft.build()).getPayout().getId();
    payouts.addPayoutItems(
        AddPayoutItemsRequest.newBuilder().setPayoutId(id).addItems(item).build());
    var sealed = payouts.sealPayout(SealPayoutRequest.newBuilder().setPayoutId(id).build());
    String digest = sealed.getPayout().getDigest();
    payouts.executePayout(
        ExecutePayoutRequest.newBuilder().setPayoutId(id).setDigest(digest).build());
    var run = sideflow.runs().awaitRun(AwaitRunRequest.newBuilder().setRunId(id).build()).getRun();
    say("payout", run.getName(), run.getPayout().getCounts().getPaid());
  }

  private void readBooks() {
    var books = sideflow.books();
    var balance = books.getBalance(GetBalanceRequest.newBuilder().setRef(TREASURY).build());
    say("balance", balance.getHeld().getLovelace());
    var period =
        StreamStatementRequest.newBuilder()
            .setRef(TREASURY)
            .setSince(Timestamp.getDefaultInstance());
    for (var statement = books.streamStatement(period.build()); statement.hasNext(); ) {
      for (var line : statement.next().getMovementsList()) {
        if (!line.getItemId().isEmpty()) {
          say("movement", line.getItemId(), line.getAmount().getLovelace(), line.getFeeLovelace());
        }
      }
    }
    var search = FindPaymentsRequest.newBuilder().setText("refund");
    for (var found : books.findPayments(search.build()).getPaymentsList()) {
      say("found", found.getTransactionHash());
    }
  }

  private void migrateAndApprove(String runId) {
    var migration = MigrateWorkflowRequest.newBuilder().setRunId(runId).setName("review");
    sideflow.recovery().migrateWorkflow(migration.build());
    var yes =
        NodeResult.newBuilder()
            .setStatus(ResultStatus.RESULT_STATUS_COMPLETED)
            .setOutputJson("{\"approved\": true}");
    var answer =
        CompleteNodeRequest.newBuilder()
            .setRunId(runId)
            .setNodeId("approve")
            .setResult(yes)
            .setActor("ada");
    sideflow.workflows().completeNode(answer.build());
    var listing = ListTasksRequest.newBuilder().setRunId(runId);
    for (var task : sideflow.workflows().listTasks(listing.build()).getTasksList()) {
      say("missing", task.getApprovals().getMissing());
    }
  }
}
