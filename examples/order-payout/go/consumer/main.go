// Command consumer prints a run's events until it ends, across restarts of the sidecar.
//
//	go run ./consumer ADDRESS RUN_ID
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	sideflow "sideflow/sdk/go"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: consumer ADDRESS RUN_ID")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address, runID string) error {
	client, err := sideflow.Connect(address)
	if err != nil {
		return err
	}
	defer client.Close()

	for event, err := range client.FollowRun(ctx, runID, 0) {
		if err != nil {
			return err
		}
		kind := strings.TrimPrefix(event.GetType().String(), "EVENT_TYPE_")
		words := []string{kind, event.GetNodeId(), event.GetEdgeId(), event.GetStepId(), event.GetTransactionHash()}
		words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		fmt.Println(event.GetSequence(), strings.Join(words, " "))
	}
	return nil
}
