package main

import (
	"context"
	"fmt"
	"log"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

// The context and its steps are those of bench/support/workload.ts.
const steps = 3

type workflowContext struct {
	Order order `json:"order"`
	Step  int   `json:"step"`
}

type order struct {
	Serial   int64    `json:"serial"`
	Customer string   `json:"customer"`
	Currency string   `json:"currency"`
	Lines    [10]line `json:"lines"`
}

type line struct {
	SKU      string `json:"sku"`
	Name     string `json:"name"`
	Quantity int    `json:"quantity"`
	Price    int    `json:"price"`
	Taxed    bool   `json:"taxed"`
}

var lastSerial atomic.Int64

var lines = func() (lines [10]line) {
	for at := range lines {
		name := fmt.Sprintf("Article number %d of the catalogue", at)
		lines[at] = line{fmt.Sprint("SKU-", 1000+at), name, at + 1, 1250 + at, at%2 == 0}
	}
	return lines
}()

// runWorkflow runs one to its end, checks it, and gives its latency.
func runWorkflow(client *sideflow.Client) time.Duration {
	sent := order{lastSerial.Add(1), "customer-4711", "EUR", lines}
	began := time.Now()
	response := must(client.Workflows.StartWorkflow(context.Background(), &pb.StartWorkflowRequest{
		Workflow:    &pb.StartWorkflowRequest_Name{Name: "bench"},
		ContextJson: must(sideflow.EncodeJSON(workflowContext{Order: sent})),
		Wait:        durationpb.New(time.Minute),
		OmitHistory: true,
	}))
	var instance struct{ Context workflowContext }
	instanceJSON := response.GetRun().GetWorkflow().GetInstanceJson()
	if err := sideflow.DecodeJSON(instanceJSON, &instance); err != nil || instance.Context != (workflowContext{sent, steps}) {
		log.Fatalf("Workflow %d gave a wrong result: %s", sent.Serial, instanceJSON)
	}
	return time.Since(began)
}
