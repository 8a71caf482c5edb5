package sideflow_test

import (
	"context"
	"errors"
	"testing"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func notify(call pb.ListenerCall) *pb.Callback {
	return &pb.Callback{Id: "notice", Request: &pb.Callback_Notify{Notify: &pb.NotifyCallback{Call: call}}}
}

func TestListenersRunInOrderUntilOneIsFatal(t *testing.T) {
	told := make(chan string, 8)
	listener := func(name string, do func() error) sideflow.Listener {
		return sideflow.Listener{WorkflowCancelled: func(context.Context, sideflow.Instance) error {
			told <- name
			return do()
		}}
	}
	stream := attach(t, sideflow.HostConfig{Listeners: []sideflow.Listener{
		listener("fails", func() error { return errors.New("ignored") }),
		listener("panics", func() error { panic("ignored") }),
		listener("fatal", func() error { return sideflow.Fatal(errors.New("no disk")) }),
		listener("never", func() error { return nil }),
	}})
	equal(t, stream.ask(t, notify(pb.ListenerCall_LISTENER_CALL_NODE_ENTERED)).GetNotified() != nil, true)
	equal(t, stream.ask(t, notify(pb.ListenerCall_LISTENER_CALL_WORKFLOW_CANCELLED)).GetFatal().GetMessage(), "no disk")
	for _, name := range []string{"fails", "panics", "fatal"} {
		equal(t, receive(t, told), name)
	}
	equal(t, len(told), 0)
}
