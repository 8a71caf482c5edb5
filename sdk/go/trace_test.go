package sideflow_test

import (
	"context"
	"testing"

	sideflow "sideflow/sdk/go"
)

func TestEachCallbackSeesItsOwnTraceContext(t *testing.T) {
	seen := make(chan string, 1)
	stream := attach(t, executorOf(func(ctx context.Context, _ sideflow.Action) (sideflow.Result, error) {
		seen <- sideflow.Traceparent(ctx)
		return sideflow.Completed(nil), nil
	}))
	for _, traceparent := range []string{"00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01", ""} {
		callback := execute("id"+traceparent, "work", "{}")
		callback.Traceparent = traceparent
		stream.ask(t, callback)
		equal(t, receive(t, seen), traceparent)
	}
}
