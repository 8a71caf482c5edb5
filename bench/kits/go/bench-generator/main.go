// Command bench-generator starts the workflow "bench" through the Go kit, at its defaults. It takes loads on standard
// input and prints their outcomes, as bench/support/load.ts does. A wrong result ends it.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"sync"
	"time"

	sideflow "sideflow/sdk/go"
)

type load struct {
	InFlight   int `json:"inFlight"`
	DurationMs int `json:"durationMs"`
}

type outcome struct {
	Workflows int     `json:"workflows"`
	PerSecond float64 `json:"perSecond"`
	P50Ms     float64 `json:"p50Ms"`
	P99Ms     float64 `json:"p99Ms"`
}

func main() {
	client := must(sideflow.Connect(os.Args[1]))
	for loads := json.NewDecoder(os.Stdin); loads.More(); {
		var next load
		if err := loads.Decode(&next); err != nil {
			log.Fatal(err)
		}
		must(os.Stdout.Write(append(must(json.Marshal(apply(client, next))), '\n')))
	}
}

func apply(client *sideflow.Client, load load) outcome {
	began := time.Now()
	byCaller := make([][]time.Duration, load.InFlight)
	var callers sync.WaitGroup
	for caller := range byCaller {
		callers.Go(func() {
			for isDue := true; isDue; isDue = time.Since(began).Milliseconds() < int64(load.DurationMs) {
				byCaller[caller] = append(byCaller[caller], runWorkflow(client))
			}
		})
	}
	callers.Wait()
	seconds := time.Since(began).Seconds()
	latencies := slices.Concat(byCaller...)
	slices.Sort(latencies)
	quantileMs := func(fraction float64) float64 {
		return 1000 * latencies[int(fraction*float64(len(latencies)-1))].Seconds()
	}
	return outcome{len(latencies), float64(len(latencies)) / seconds, quantileMs(0.5), quantileMs(0.99)}
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
