package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	sideflow "sideflow/sdk/go"
)

const absent = "-"

var errorHandlers = map[string]sideflow.ErrorHandler{
	"structured": func(_ context.Context, failure sideflow.Failure) (sideflow.Resolution, error) {
		err := failure.Err
		fmt.Println("handled", err.Phase, err.NodeID, cmp.Or(err.Field, absent), statusOf(failure.Result), kindOf(err.Cause))
		return sideflow.TransitionTo("repair"), nil
	},
	"legacy": sideflow.AdaptLegacy(legacyHandler{}),
	"throwing": func(context.Context, sideflow.Failure) (sideflow.Resolution, error) {
		return sideflow.Resolution{}, errors.New("handler broke")
	},
}

type legacyHandler struct{}

func (legacyHandler) HandleNodeError(
	_ context.Context, _ sideflow.Instance, node sideflow.Node, result *sideflow.Result, err error,
) (sideflow.Resolution, error) {
	return sideflow.TransitionTo("repair"), say("node-error", node.ID, statusOf(result), kindOf(err))
}

func (legacyHandler) HandleNoMatchingEdge(
	_ context.Context, _ sideflow.Instance, node sideflow.Node,
) (sideflow.Resolution, error) {
	return sideflow.Fail(), say("no-edge", node.ID)
}

var throwingListener = sideflow.Listener{
	WorkflowStarted: func(context.Context, sideflow.Instance) error {
		fmt.Println("first")
		panic("listener broke")
	},
}

var printingListener = sideflow.Listener{
	WorkflowStarted:   func(context.Context, sideflow.Instance) error { return say("started") },
	WorkflowCompleted: func(context.Context, sideflow.Instance) error { return say("completed") },
	WorkflowCancelled: func(context.Context, sideflow.Instance) error { return say("cancelled") },
	NodeEntered: func(_ context.Context, _ sideflow.Instance, node sideflow.Node) error {
		return say("entered", node.ID)
	},
	NodeCompleted: func(_ context.Context, _ sideflow.Instance, node sideflow.Node, result *sideflow.Result) error {
		return say("left", node.ID, statusOf(result))
	},
	EdgeFollowed: func(_ context.Context, _ sideflow.Instance, edge sideflow.Edge) error {
		return say("followed", edge.ID)
	},
	WorkflowFailed: func(_ context.Context, _ sideflow.Instance, cause *sideflow.WorkflowError) error {
		if cause == nil {
			return say("failed", absent)
		}
		return say("failed", cause.Phase)
	},
}

func statusOf(result *sideflow.Result) sideflow.Status {
	if result == nil {
		return absent
	}
	return cmp.Or(result.Status, absent)
}

// kindOf looks at the error itself and not at its chain, since a workflow error wraps the one that was thrown.
func kindOf(err error) string {
	_, isWorkflowError := err.(*sideflow.WorkflowError)
	switch {
	case err == nil:
		return absent
	case err == lastThrown.Load():
		return "same"
	case isWorkflowError:
		return "workflow-error"
	default:
		return "other"
	}
}
