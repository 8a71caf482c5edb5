// Command scenario-host is the Go kit's part in the scenarios. The README beside the harness says what it must do.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: scenario-host MODE ADDRESS ARGUMENT...")
	}
	exitOn(run(context.Background(), os.Args[1], os.Args[2], os.Args[3:]))
}

func exitOn(err error) {
	if detail := sideflow.ErrorDetail(err); detail != nil {
		fmt.Println("error", detail.GetCode())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, mode, address string, args []string) error {
	client, err := sideflow.Connect(address)
	if err != nil {
		return err
	}
	defer client.Close()
	switch mode {
	case "host":
		return serve(ctx, client, args[0], args[1:])
	case "stateless":
		return startInstance(ctx, client, args[0], args[1], args[2])
	case "follow-run":
		return followRun(ctx, client, args[0], args[1], args[2])
	case "follow-all":
		return followAll(ctx, client, args[0])
	case "cosign":
		cosign(ctx, client, args[0], args[1])
		return nil
	case "services":
		callServices(ctx, client, args[0], args[1])
		return nil
	default:
		return fmt.Errorf("there is no mode %q", mode)
	}
}

func serve(ctx context.Context, client *sideflow.Client, keyFolder string, chainURLs []string) error {
	var chain sideflow.ChainProvider
	if len(chainURLs) > 0 {
		chain = relay{url: chainURLs[0]}
	}
	host, err := newHost(client, keyFolder, chain)
	if err != nil {
		return err
	}
	return host.Run(ctx)
}

func startInstance(ctx context.Context, client *sideflow.Client, keyFolder, documentPath, handler string) error {
	document, err := os.ReadFile(documentPath)
	if err != nil {
		return err
	}
	host, err := newHost(client, keyFolder, nil)
	if err != nil {
		return err
	}
	// If the sidecar refuses the host, ForCall gives the reason.
	go host.Run(ctx)
	callHost, err := host.ForCall(ctx, handler)
	if err != nil {
		return err
	}
	started, err := client.Engine.StartInstance(ctx, &pb.StartInstanceRequest{Document: string(document), Host: callHost})
	if err != nil {
		return err
	}
	fmt.Println("instance", started.GetInstanceJson())
	return nil
}

func followRun(ctx context.Context, client *sideflow.Client, runID, afterSequence, delayMs string) error {
	after, afterErr := strconv.ParseUint(afterSequence, 10, 64)
	delay, delayErr := time.ParseDuration(delayMs + "ms")
	if err := errors.Join(afterErr, delayErr); err != nil {
		return err
	}
	for event, err := range client.FollowRun(ctx, runID, after) {
		if err != nil {
			return err
		}
		fmt.Println("event", event.GetRunId(), event.GetSequence())
		time.Sleep(delay)
	}
	fmt.Println("end")
	return nil
}

func followAll(ctx context.Context, client *sideflow.Client, cursor string) error {
	if cursor == "-" {
		cursor = ""
	}
	for batch, err := range client.FollowAllRuns(ctx, sideflow.Position{Cursor: cursor}) {
		if err != nil {
			return err
		}
		for _, event := range batch.GetEvents() {
			fmt.Println("event", event.GetRunId(), event.GetSequence())
		}
		fmt.Println("cursor", batch.GetCursor())
	}
	return nil
}
