package sideflow_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
	"sideflow/sdk/go/sideflowtest"
)

const paymentFlow = `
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
`

func startOfOneAction(actionType string) *pb.StartWorkflowRequest {
	const document = `{"id": "one", "name": "One",
		"nodes": [{"id": "a", "type": "start"}, {"id": "b", "type": "action", "config": {"actionType": %q}}, {"id": "c", "type": "end"}],
		"edges": [{"id": "ab", "source": "a", "target": "b"}, {"id": "bc", "source": "b", "target": "c"}]}`
	return &pb.StartWorkflowRequest{
		Workflow: &pb.StartWorkflowRequest_Document{Document: fmt.Sprintf(document, actionType)},
		Wait:     durationpb.New(time.Minute),
	}
}

func TestAgainstARealSidecar(t *testing.T) {
	wallet := must(sideflow.NewSigner(sideflow.SignerConfig{
		Network: sideflow.Testnet,
		Wallet:  must(sideflow.KeysFromMnemonic(mnemonics.Keys[0].Phrase, sideflow.Derivation{})),
		ApproveBody: func(_ context.Context, _ *pb.SignCallback, body *sideflow.Body) error {
			if sent := body.Outflow.Lovelace - body.FeeLovelace; sent > 10_000_000 {
				return sideflow.Refuse("%d is over the limit", sent)
			}
			return nil
		},
	}))
	client := sideflowtest.Start(t, sideflowtest.Options{
		Command: []string{"node", "../../bin/sideflow.js"},
		Fund:    []string{wallet.Address()},
		Args:    []string{"--settlement-depth=1"},
	}).Client
	trace := func(ctx context.Context, _ sideflow.Action) (sideflow.Result, error) {
		return sideflow.Completed(sideflow.Object{"trace": sideflow.Traceparent(ctx)}), nil
	}
	host := must(sideflow.NewHost(client, sideflow.HostConfig{
		Executors: map[string]sideflow.Executor{"trace": trace},
		Resources: map[string]sideflow.Resource{"account://wallet": wallet},
	}))
	go host.Run(t.Context())
	must(host.ID(t.Context()))

	t.Run("each start has its own trace, deadline and error", func(t *testing.T) {
		var starts sync.WaitGroup
		for serial := range 20 {
			starts.Go(func() {
				traceID := fmt.Sprintf("%032x", serial+1)
				ctx := metadata.AppendToOutgoingContext(t.Context(), "traceparent", "00-"+traceID+"-00000000000000ab-01")
				run := must(client.Workflows.StartWorkflow(ctx, startOfOneAction("trace"))).GetRun()
				contains(t, run.GetWorkflow().GetInstanceJson(), traceID)
			})
		}
		brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		_, err := client.Workflows.StartWorkflow(brief, startOfOneAction("nobody-offers-it"))
		equal(t, status.Code(err), codes.DeadlineExceeded)

		unknown := &pb.StartWorkflowRequest{Workflow: &pb.StartWorkflowRequest_Name{Name: "unknown"}}
		_, shared := client.Workflows.StartWorkflow(t.Context(), unknown)
		_, alone := pb.NewWorkflowServiceClient(client.Conn()).StartWorkflow(t.Context(), unknown)
		equal(t, sideflow.ErrorDetail(shared) != nil, true)
		equal(t, errors.Is(shared, alone), true)
		starts.Wait()
	})

	t.Run("a wallet from a mnemonic pays within its own limit", func(t *testing.T) {
		to := mnemonics.Keys[1].TestnetAddress
		item := &pb.PayoutItem{Id: "within", Address: to, Amounts: []*pb.Amount{{Unit: "lovelace", Quantity: 10_000_000}}}
		must(client.Pay(t.Context(), &pb.SendPaymentRequest{FromRef: "account://wallet", Item: item}))

		refused := must(client.TxFlows.StartTxFlow(t.Context(), &pb.StartTxFlowRequest{
			Flow: &pb.StartTxFlowRequest_Document{Document: fmt.Sprintf(paymentFlow, to, 10_000_001)},
			Wait: durationpb.New(time.Minute),
		}))
		contains(t, refused.GetResult().GetError().GetMessage(), "10000001 is over the limit")
	})
}
