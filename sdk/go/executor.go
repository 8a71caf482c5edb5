package sideflow

import (
	"context"
	"errors"
	"fmt"
	"strings"

	pb "sideflow/gen/go/sideflow/v1"
)

// Action is one attempt of an action node.
type Action struct {
	Type   string
	Node   Node
	Inputs Object

	// RunID and the fields below are empty in a stateless call.
	RunID string
	// VisitID names this stay at the node. Give it to CompleteNode to finish a pending action.
	VisitID string
	// Attempt counts from 1. A retry raises it; a redelivery does not.
	Attempt int
	// IdempotencyKey is the same for every delivery and retry within one visit.
	IdempotencyKey string
}

// An Executor runs an action. Each is delivered at least once, so make it safe to repeat. The context is cancelled
// when the result is no longer wanted. An error or a panic goes to the workflow's error handler.
type Executor func(ctx context.Context, action Action) (Result, error)

// A Provider looks up an action type that no host lists. It returns nil, nil if it has no executor for it.
type Provider func(ctx context.Context, actionType string) (Executor, error)

// NamedExecutor is an executor that knows its own action type.
type NamedExecutor interface {
	ActionType() string
	Execute(ctx context.Context, action Action) (Result, error)
}

// ExecutorsFromList builds [HostConfig.Executors]. It refuses a nil list, a nil element, and an action type that is
// blank or repeated. Later changes to the list have no effect.
func ExecutorsFromList(list []NamedExecutor) (map[string]Executor, error) {
	if list == nil {
		return nil, errors.New("sideflow: the list of executors is nil")
	}
	executors := make(map[string]Executor, len(list))
	for index, executor := range list {
		if isNil(executor) {
			return nil, fmt.Errorf("sideflow: executor %d is nil", index)
		}
		actionType := executor.ActionType()
		if strings.TrimSpace(actionType) == "" {
			return nil, fmt.Errorf("sideflow: executor %d has a blank action type", index)
		}
		if executors[actionType] != nil {
			return nil, fmt.Errorf("sideflow: executor %d repeats the action type %q", index, actionType)
		}
		executors[actionType] = executor.Execute
	}
	return executors, nil
}

func (o *offers) execute(ctx context.Context, callback *pb.ExecuteCallback) (*pb.Answer, error) {
	executor, err := o.findExecutor(ctx, callback.GetActionType())
	if isFatal(err) {
		return nil, err
	}
	if err != nil || executor == nil {
		return &pb.Answer{Outcome: &pb.Answer_NoExecutor{NoExecutor: &pb.NoExecutor{Thrown: o.recent.capture(err)}}}, nil
	}
	action, err := readAction(callback)
	if err != nil {
		return nil, err
	}
	result, err := executor(ctx, action)
	if err != nil {
		return nil, err
	}
	return &pb.Answer{Outcome: &pb.Answer_Executed{Executed: &pb.Executed{Result: result.Proto()}}}, nil
}

func (o *offers) findExecutor(ctx context.Context, actionType string) (executor Executor, err error) {
	if listed := o.Executors[actionType]; listed != nil || o.Provider == nil {
		return listed, nil
	}
	defer o.catchPanic(ctx, &err)
	return o.Provider(ctx, actionType)
}

func readAction(callback *pb.ExecuteCallback) (Action, error) {
	action := Action{
		Type:           callback.GetActionType(),
		RunID:          callback.GetRunId(),
		VisitID:        callback.GetVisitId(),
		Attempt:        int(callback.GetAttempt()),
		IdempotencyKey: callback.GetIdempotencyKey(),
	}
	err := errors.Join(action.Node.read(callback.GetNodeJson()), decodeField(callback.GetInputsJson(), &action.Inputs))
	return action, err
}
