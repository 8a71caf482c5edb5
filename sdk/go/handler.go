package sideflow

import (
	"context"
	"errors"
	"fmt"

	pb "sideflow/gen/go/sideflow/v1"
)

// Failure is what an error handler is asked about.
type Failure struct {
	Instance Instance
	Node     Node
	// Result is the result that was at fault, or nil if there was none.
	Result *Result
	Err    *WorkflowError
	// Attempt is the one that just failed, from 1.
	Attempt int
	// Policy is the declared retry policy that covers the error, as it was written, or nil.
	Policy Object
}

// Resolution is what to do about a failure. A malformed one, such as the zero value, fails the workflow.
type Resolution struct {
	Action       pb.ResolutionAction
	TargetNodeID string
}

// Fail fails the workflow.
func Fail() Resolution {
	return Resolution{Action: pb.ResolutionAction_RESOLUTION_ACTION_FAIL}
}

// Retry tries again what failed.
func Retry() Resolution {
	return Resolution{Action: pb.ResolutionAction_RESOLUTION_ACTION_RETRY}
}

// TransitionTo moves the failed branch to any node but the start node. It needs no edge.
func TransitionTo(nodeID string) Resolution {
	return Resolution{Action: pb.ResolutionAction_RESOLUTION_ACTION_TRANSITION, TargetNodeID: nodeID}
}

// An ErrorHandler decides what a workflow does about a failure. An error or a panic fails the workflow.
type ErrorHandler func(ctx context.Context, failure Failure) (Resolution, error)

// LegacyHandler is the form that handlers had before structured errors. Register one through [AdaptLegacy].
type LegacyHandler interface {
	// HandleNodeError may get both a result and an error, as when a completed result lacks a required output.
	HandleNodeError(ctx context.Context, instance Instance, node Node, result *Result, err error) (Resolution, error)
	HandleNoMatchingEdge(ctx context.Context, instance Instance, node Node) (Resolution, error)
}

// DefaultErrorHandler is a [LegacyHandler] that fails on every error. Embed it to write only one of the two methods.
type DefaultErrorHandler struct{}

// HandleNodeError fails the workflow.
func (DefaultErrorHandler) HandleNodeError(context.Context, Instance, Node, *Result, error) (Resolution, error) {
	return Fail(), nil
}

// HandleNoMatchingEdge fails the workflow.
func (DefaultErrorHandler) HandleNoMatchingEdge(context.Context, Instance, Node) (Resolution, error) {
	return Fail(), nil
}

// AdaptLegacy calls a legacy handler with what it always got: the bare error from an executor, a mapping or a
// condition, no error with a failed result, and a [*WorkflowError] otherwise. For a nil handler it returns nil,
// which [NewHost] refuses.
func AdaptLegacy(handler LegacyHandler) ErrorHandler {
	if isNil(handler) {
		return nil
	}
	return func(ctx context.Context, failure Failure) (Resolution, error) {
		if failure.Err.Phase == PhaseEdgeSelection {
			return handler.HandleNoMatchingEdge(ctx, failure.Instance, failure.Node)
		}
		return handler.HandleNodeError(ctx, failure.Instance, failure.Node, failure.Result, legacyError(failure))
	}
}

func legacyError(failure Failure) error {
	switch failure.Err.Phase {
	case PhaseExecution, PhaseOutputMapping, PhaseEdgeCondition:
		if failure.Err.Cause != nil || failure.Result != nil && failure.Result.Status == StatusFailed {
			return failure.Err.Cause
		}
	}
	return failure.Err
}

func (o *offers) handleError(ctx context.Context, callback *pb.HandleErrorCallback) (*pb.Answer, error) {
	handler := o.ErrorHandlers[callback.GetHandler()]
	if handler == nil {
		return nil, fmt.Errorf("this host has no error handler named %q", callback.GetHandler())
	}
	failure, err := readFailure(callback, o.recent)
	if err != nil {
		return nil, err
	}
	resolution, err := handler(ctx, failure)
	message := &pb.Resolution{Action: resolution.Action}
	if resolution.TargetNodeID != "" {
		message.TargetNodeId = &resolution.TargetNodeID
	}
	return &pb.Answer{Outcome: &pb.Answer_Handled{Handled: &pb.Handled{Resolution: message}}}, err
}

func readFailure(callback *pb.HandleErrorCallback, recent *recentErrors) (Failure, error) {
	result, err := readResult(callback.GetResult())
	failure := Failure{
		Result:  result,
		Err:     readWorkflowError(callback.GetError(), recent),
		Attempt: int(callback.GetAttempt()),
	}
	err = errors.Join(
		err,
		failure.Instance.read(callback.GetInstanceJson()),
		failure.Node.read(callback.GetNodeJson()),
		decodeField(callback.GetPolicyJson(), &failure.Policy),
	)
	return failure, err
}
