// Command bench-host offers the benchmark's action through the Go kit, at its defaults.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	sideflow "sideflow/sdk/go"
)

func main() {
	client, err := sideflow.Connect(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	host, err := sideflow.NewHost(client, sideflow.HostConfig{Executors: map[string]sideflow.Executor{"step": step}})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(host.Run(context.Background()))
}

func step(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
	done, err := action.Inputs["step"].(json.Number).Int64()
	return sideflow.Completed(sideflow.Object{"step": done + 1}), err
}
