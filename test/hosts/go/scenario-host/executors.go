package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	sideflow "sideflow/sdk/go"
)

var executors = map[string]sideflow.Executor{
	"echo":      echo,
	"identify":  identify,
	"throw":     throw,
	"fatal":     returning(sideflow.Result{}, sideflow.Fatal(errors.New("out of luck"))),
	"fail":      returning(sideflow.Failed(nil), nil),
	"pend":      returning(sideflow.Pending(nil), nil),
	"malformed": returning(sideflow.Result{}, nil),
	"inflate":   inflate,
	"hold":      hold,
}

var lastThrown atomic.Value

func provide(_ context.Context, actionType string) (sideflow.Executor, error) {
	switch actionType {
	case "provided":
		return echo, nil
	case "unprovidable":
		return nil, errors.New("lookup broke")
	default:
		return nil, nil
	}
}

func returning(result sideflow.Result, err error) sideflow.Executor {
	return func(context.Context, sideflow.Action) (sideflow.Result, error) { return result, err }
}

func echo(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
	return sideflow.Completed(action.Inputs), nil
}

func identify(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
	return sideflow.Completed(sideflow.Object{
		"nodeId":         action.Node.ID,
		"runId":          action.RunID,
		"visitId":        action.VisitID,
		"attempt":        action.Attempt,
		"idempotencyKey": action.IdempotencyKey,
	}), nil
}

func throw(context.Context, sideflow.Action) (sideflow.Result, error) {
	err := fmt.Errorf("outer: %w", fmt.Errorf("middle: %w", errors.New("inner")))
	lastThrown.Store(err)
	return sideflow.Result{}, err
}

func inflate(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
	var inputs struct{ Bytes int }
	err := action.Inputs.Decode(&inputs)
	return sideflow.Completed(sideflow.Object{"text": strings.Repeat("x", inputs.Bytes)}), err
}

func hold(ctx context.Context, action sideflow.Action) (sideflow.Result, error) {
	gate, _ := action.Inputs["gate"].(string)
	fmt.Println("holding", action.IdempotencyKey)
	for {
		if _, err := os.Stat(gate); err == nil {
			return sideflow.Completed(nil), say("released", action.IdempotencyKey)
		}
		select {
		case <-time.After(20 * time.Millisecond):
		case <-ctx.Done():
			fmt.Println("withdrawn", action.IdempotencyKey)
			return sideflow.Result{}, context.Cause(ctx)
		}
	}
}
