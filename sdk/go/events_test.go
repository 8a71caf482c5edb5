package sideflow_test

import (
	"context"
	"errors"
	"iter"
	"testing"

	"google.golang.org/grpc/codes"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

// consume gives the items, and then the error that ended them or nil.
func consume[Item any](items iter.Seq2[Item, error]) (<-chan Item, <-chan error) {
	seen, ended := make(chan Item, 16), make(chan error, 1)
	go func() {
		defer close(ended)
		for item, err := range items {
			if err != nil {
				ended <- err
			} else {
				seen <- item
			}
		}
	}()
	return seen, ended
}

func TestFollowRunGoesOnFromItsLastEvent(t *testing.T) {
	sidecar := startSidecar(t)
	events, ended := consume(sidecar.connect(t).FollowRun(t.Context(), "run", 4))
	for index, end := range []error{errRestarts, nil} {
		last, request := uint64(4+index), &pb.StreamRunEventsRequest{}
		stream := sidecar.next(t, request)
		equal(t, request.GetAfterSequence(), last)
		equal(t, stream.SendMsg(&pb.StreamRunEventsResponse{Events: []*pb.RunEvent{{Sequence: last + 1}}}), nil)
		equal(t, receive(t, events).GetSequence(), last+1)
		stream.end <- end
	}
	equal(t, receive(t, ended), nil)
}

func TestFollowAllRunsGoesOnFromItsCursorUntilItIsCompacted(t *testing.T) {
	sidecar := startSidecar(t)
	batches, ended := consume(sidecar.connect(t).FollowAllRuns(t.Context(), sideflow.Position{FromNow: true}))
	request := &pb.StreamAllEventsRequest{}
	stream := sidecar.next(t, request)
	equal(t, request.GetFromNow(), true)
	equal(t, stream.SendMsg(&pb.StreamAllEventsResponse{Cursor: "7"}), nil)
	equal(t, receive(t, batches).GetCursor(), "7")
	stream.end <- refusal(codes.Unavailable, "SHUTTING_DOWN")

	stream = sidecar.next(t, request)
	equal(t, request.GetCursor(), "7")
	equal(t, request.GetFromNow(), false)
	stream.end <- refusal(codes.OutOfRange, "EVENTS_COMPACTED")
	equal(t, sideflow.ErrorDetail(receive(t, ended)).GetCode(), sideflow.CodeEventsCompacted)
}

func TestLeavingTheLoopEndsTheStream(t *testing.T) {
	sidecar := startSidecar(t)
	events := sidecar.connect(t).FollowRun(t.Context(), "run", 0)
	go func() {
		for range events {
			break
		}
	}()
	stream := sidecar.next(t, &pb.StreamRunEventsRequest{})
	equal(t, stream.SendMsg(&pb.StreamRunEventsResponse{Events: []*pb.RunEvent{{Sequence: 1}, {Sequence: 2}}}), nil)
	receive(t, stream.Context().Done())
}

func TestFollowersEndWithTheirContextOrClient(t *testing.T) {
	client := startSidecar(t).connect(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, cancelled := consume(client.FollowRun(ctx, "run", 0))
	_, closed := consume(client.FollowRun(t.Context(), "run", 0))
	cancel()
	equal(t, errors.Is(receive(t, cancelled), context.Canceled), true)
	equal(t, client.Close(), nil)
	equal(t, receive(t, closed), sideflow.ErrClosed)
}
