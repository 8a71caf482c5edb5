package sideflow

import (
	"context"
	"errors"

	pb "sideflow/gen/go/sideflow/v1"
)

// Listener watches stateless calls; to watch durable runs, follow their events. Any field may be nil. An error or a
// panic is logged and ignored, unless it is [Fatal].
type Listener struct {
	WorkflowStarted   func(ctx context.Context, instance Instance) error
	NodeEntered       func(ctx context.Context, instance Instance, node Node) error
	NodeCompleted     func(ctx context.Context, instance Instance, node Node, result *Result) error
	EdgeFollowed      func(ctx context.Context, instance Instance, edge Edge) error
	WorkflowCompleted func(ctx context.Context, instance Instance) error
	// WorkflowFailed gets a nil cause if no error lay behind the failure.
	WorkflowFailed    func(ctx context.Context, instance Instance, cause *WorkflowError) error
	WorkflowCancelled func(ctx context.Context, instance Instance) error
}

type notice struct {
	call     pb.ListenerCall
	instance Instance
	node     Node
	edge     Edge
	result   *Result
	cause    *WorkflowError
}

func (o *offers) notify(ctx context.Context, callback *pb.NotifyCallback) (*pb.Answer, error) {
	n, err := readNotice(callback, o.recent)
	if err != nil {
		return nil, err
	}
	for index, listener := range o.Listeners {
		err := o.tell(ctx, listener, n)
		if isFatal(err) {
			return nil, err
		}
		if err != nil {
			o.logger.WarnContext(ctx, "sideflow: a listener failed", "listener", index, "call", n.call, "error", err)
		}
	}
	return &pb.Answer{Outcome: &pb.Answer_Notified{Notified: &pb.Notified{}}}, nil
}

func (o *offers) tell(ctx context.Context, l Listener, n notice) (err error) {
	defer o.catchPanic(ctx, &err)
	switch {
	case n.call == pb.ListenerCall_LISTENER_CALL_WORKFLOW_STARTED && l.WorkflowStarted != nil:
		return l.WorkflowStarted(ctx, n.instance)
	case n.call == pb.ListenerCall_LISTENER_CALL_NODE_ENTERED && l.NodeEntered != nil:
		return l.NodeEntered(ctx, n.instance, n.node)
	case n.call == pb.ListenerCall_LISTENER_CALL_NODE_COMPLETED && l.NodeCompleted != nil:
		return l.NodeCompleted(ctx, n.instance, n.node, n.result)
	case n.call == pb.ListenerCall_LISTENER_CALL_EDGE_FOLLOWED && l.EdgeFollowed != nil:
		return l.EdgeFollowed(ctx, n.instance, n.edge)
	case n.call == pb.ListenerCall_LISTENER_CALL_WORKFLOW_COMPLETED && l.WorkflowCompleted != nil:
		return l.WorkflowCompleted(ctx, n.instance)
	case n.call == pb.ListenerCall_LISTENER_CALL_WORKFLOW_FAILED && l.WorkflowFailed != nil:
		return l.WorkflowFailed(ctx, n.instance, n.cause)
	case n.call == pb.ListenerCall_LISTENER_CALL_WORKFLOW_CANCELLED && l.WorkflowCancelled != nil:
		return l.WorkflowCancelled(ctx, n.instance)
	default:
		return nil
	}
}

func readNotice(callback *pb.NotifyCallback, recent *recentErrors) (notice, error) {
	result, err := readResult(callback.GetResult())
	n := notice{call: callback.GetCall(), result: result, cause: readWorkflowError(callback.GetError(), recent)}
	err = errors.Join(
		err,
		n.instance.read(callback.GetInstanceJson()),
		n.node.read(callback.GetNodeJson()),
		n.edge.read(callback.GetEdgeJson()),
	)
	return n, err
}
