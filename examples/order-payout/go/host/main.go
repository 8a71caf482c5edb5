// Command host checks orders and signs their payments.
//
//	go run ./host ADDRESS KEY_FOLDER
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	sideflow "sideflow/sdk/go"
)

const (
	minLovelace = 2_000_000
	maxLovelace = 500_000_000
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: host ADDRESS KEY_FOLDER")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(address, keyFolder string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	treasury, err := loadSigner(keyFolder, "treasury")
	if err != nil {
		return err
	}
	staging, err := loadSigner(keyFolder, "staging")
	if err != nil {
		return err
	}
	client, err := sideflow.Connect(address)
	if err != nil {
		return err
	}
	defer client.Close()

	host, err := sideflow.NewHost(client, sideflow.HostConfig{
		Name:      "order-payout",
		Executors: map[string]sideflow.Executor{"check-order": checkOrder(staging.Address())},
		Resources: map[string]sideflow.Resource{"account://treasury": treasury, "account://staging": staging},
	})
	if err != nil {
		return err
	}
	go func() {
		if _, err := host.ID(ctx); err == nil {
			fmt.Println("Attached. The treasury is", treasury.Address())
		}
	}()
	return host.Run(ctx)
}

// An action may be delivered again. One that changes something should pass action.IdempotencyKey along.
func checkOrder(stagingAddress string) sideflow.Executor {
	return func(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
		var order struct {
			ID       string `json:"orderId"`
			Lovelace int64  `json:"lovelace"`
		}
		if err := action.Inputs.Decode(&order); err != nil {
			return sideflow.Result{}, err
		}
		payable := order.Lovelace >= minLovelace && order.Lovelace <= maxLovelace
		if payable {
			fmt.Printf("Order %s is payable\n", order.ID)
		} else {
			fmt.Printf("Order %s is outside the limits\n", order.ID)
		}
		return sideflow.Completed(sideflow.Object{"payable": payable, "staging": stagingAddress}), nil
	}
}
