package main

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

const treasury = "account://treasury"

var labels = map[string]string{"team": "support"}

func cosign(ctx context.Context, client *sideflow.Client, keyFolder, runID string) {
	key := must(sideflow.ReadKeyFile(filepath.Join(keyFolder, "offline.skey")))
	waiting := must(client.Signing.ListWaitingBodies(ctx, &pb.ListWaitingBodiesRequest{RunId: runID}))
	for _, body := range waiting.GetBodies() {
		signature := must(key.Sign(ctx, must(hex.DecodeString(body.GetTransactionHash()))))
		witness := &pb.Witness{PublicKey: key.PublicKey(), Signature: signature}
		added := must(client.Signing.AddWitness(ctx, &pb.AddWitnessRequest{RunId: runID, Witness: witness}))
		fmt.Println("witnessed", added.GetTransactionHash(), added.GetKeyHash())
	}
}

func callServices(ctx context.Context, client *sideflow.Client, to, runID string) {
	item := func(id string, lovelace uint64) *pb.PayoutItem {
		return &pb.PayoutItem{Id: id, Address: to, Amounts: []*pb.Amount{{Unit: "lovelace", Quantity: lovelace}}}
	}
	pay(ctx, client, item("refund", 2_000_000))
	pay(ctx, client, item("too-much", 1e15))
	counted := must(client.Runs.CountRuns(ctx, &pb.CountRunsRequest{Filter: &pb.ListRunsRequest{Labels: labels}}))
	fmt.Println("labelled", counted.GetCount())
	payOut(ctx, client, item("wage", 3_000_000))
	readBooks(ctx, client)
	migrateAndApprove(ctx, client, runID)
	schedule := &pb.AddScheduleRequest{Name: "yearly", Workflow: "review", Cron: "@yearly", Zone: "UTC"}
	must(client.Schedules.AddSchedule(ctx, schedule))
	must(client.Clock.AdvanceClock(ctx, &pb.AdvanceClockRequest{Duration: durationpb.New(366 * 24 * time.Hour)}))
}

func pay(ctx context.Context, client *sideflow.Client, item *pb.PayoutItem) {
	payment, err := client.Pay(ctx, &pb.SendPaymentRequest{FromRef: treasury, Item: item, Labels: labels})
	if notPaid, ok := errors.AsType[*sideflow.NotPaidError](err); ok {
		fmt.Println("unpaid", notPaid.Payment.GetErrorCode())
		return
	}
	fmt.Println("paid", must(payment, err).GetReceipt().GetTransactionHash())
}

func payOut(ctx context.Context, client *sideflow.Client, item *pb.PayoutItem) {
	draft := &pb.DraftPayoutRequest{Key: "wages", Name: "Wages", FromRef: treasury}
	id := must(client.Payouts.DraftPayout(ctx, draft)).GetPayout().GetId()
	must(client.Payouts.AddPayoutItems(ctx, &pb.AddPayoutItemsRequest{PayoutId: id, Items: []*pb.PayoutItem{item}}))
	sealed := must(client.Payouts.SealPayout(ctx, &pb.SealPayoutRequest{PayoutId: id})).GetPayout()
	must(client.Payouts.ExecutePayout(ctx, &pb.ExecutePayoutRequest{PayoutId: id, Digest: sealed.GetDigest()}))
	ended := must(client.Runs.AwaitRun(ctx, &pb.AwaitRunRequest{RunId: id})).GetRun()
	fmt.Println("payout", ended.GetName(), ended.GetPayout().GetCounts().GetPaid())
}

func readBooks(ctx context.Context, client *sideflow.Client) {
	fmt.Println("balance", must(client.Books.GetBalance(ctx, &pb.GetBalanceRequest{Ref: treasury})).GetHeld().GetLovelace())
	period := &pb.StreamStatementRequest{Ref: treasury, Since: &timestamppb.Timestamp{}}
	statement := must(client.Books.StreamStatement(ctx, period))
	for batch, err := statement.Recv(); !errors.Is(err, io.EOF); batch, err = statement.Recv() {
		for _, movement := range must(batch, err).GetMovements() {
			if movement.GetItemId() != "" {
				fmt.Println("movement", movement.GetItemId(), movement.GetAmount().GetLovelace(), movement.GetFeeLovelace())
			}
		}
	}
	for _, found := range must(client.Books.FindPayments(ctx, &pb.FindPaymentsRequest{Text: "refund"})).GetPayments() {
		fmt.Println("found", found.GetTransactionHash())
	}
}

func migrateAndApprove(ctx context.Context, client *sideflow.Client, runID string) {
	must(client.Recovery.MigrateWorkflow(ctx, &pb.MigrateWorkflowRequest{RunId: runID, Name: "review"}))
	yes := &pb.NodeResult{Status: pb.ResultStatus_RESULT_STATUS_COMPLETED, OutputJson: `{"approved": true}`}
	must(client.Workflows.CompleteNode(ctx, &pb.CompleteNodeRequest{RunId: runID, NodeId: "approve", Result: yes, Actor: "ada"}))
	for _, task := range must(client.Workflows.ListTasks(ctx, &pb.ListTasksRequest{RunId: runID})).GetTasks() {
		fmt.Println("missing", task.GetApprovals().GetMissing())
	}
}

func must[Value any](value Value, err error) Value {
	exitOn(err)
	return value
}
