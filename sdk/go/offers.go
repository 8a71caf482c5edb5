package sideflow

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"

	pb "sideflow/gen/go/sideflow/v1"
)

// offers takes each callback to the application's code, and makes an answer of whatever that does.
type offers struct {
	HostConfig
	recent *recentErrors
	logger *slog.Logger
}

func (o *offers) answer(ctx context.Context, callback *pb.Callback) *pb.Answer {
	answer, err := o.ask(ctx, callback)
	if err == nil {
		return answer
	}
	if isFatal(err) {
		return &pb.Answer{Outcome: &pb.Answer_Fatal{Fatal: o.recent.capture(err)}}
	}
	// To a workflow, a refusal is an error like any other.
	canDecline := callback.GetExecute() == nil && callback.GetHandleError() == nil
	if _, isRefused := errors.AsType[*RefusedError](err); isRefused && canDecline {
		declined := &pb.Declined{Kind: &pb.Declined_Refused{Refused: errorText(err)}}
		return &pb.Answer{Outcome: &pb.Answer_Declined{Declined: declined}}
	}
	return &pb.Answer{Outcome: &pb.Answer_Thrown{Thrown: o.recent.capture(err)}}
}

func (o *offers) ask(ctx context.Context, callback *pb.Callback) (answer *pb.Answer, err error) {
	defer o.catchPanic(ctx, &err)
	switch request := callback.GetRequest().(type) {
	case *pb.Callback_Execute:
		return o.execute(ctx, request.Execute)
	case *pb.Callback_HandleError:
		return o.handleError(ctx, request.HandleError)
	case *pb.Callback_Notify:
		return o.notify(ctx, request.Notify)
	case *pb.Callback_Describe:
		return o.describe(ctx, request.Describe)
	case *pb.Callback_Sign:
		return o.sign(ctx, request.Sign)
	case *pb.Callback_Resolve:
		return o.resolve(ctx, request.Resolve)
	case *pb.Callback_Chain:
		return o.askChain(ctx, request.Chain)
	default:
		return nil, errors.New("the Go kit does not know that kind of callback; upgrade it")
	}
}

// catchPanic must be deferred. The stack goes to the log, as the sidecar is sent only the panic's value.
func (o *offers) catchPanic(ctx context.Context, err *error) {
	if value := recover(); value != nil {
		o.logger.ErrorContext(ctx, "sideflow: a callback panicked", "panic", value, "stack", string(debug.Stack()))
		*err = &PanicError{Value: value}
	}
}
