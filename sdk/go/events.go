package sideflow

import (
	"context"
	"errors"
	"io"
	"iter"

	"google.golang.org/grpc"

	pb "sideflow/gen/go/sideflow/v1"
)

// CodeEventsCompacted is the [ErrorDetail] code for a cursor whose next events have been deleted.
const CodeEventsCompacted = "EVENTS_COMPACTED"

// FollowRun yields each of a run's events after afterSequence, once and in order, until the run has ended. It goes on
// from where it was when the sidecar restarts, and reads only as fast as its caller.
//
// An error is the last thing yielded: the context's, [ErrClosed], or a refusal such as [CodeEventsCompacted].
func (c *Client) FollowRun(ctx context.Context, runID string, afterSequence uint64) iter.Seq2[*pb.RunEvent, error] {
	return func(yield func(*pb.RunEvent, error) bool) {
		request := &pb.StreamRunEventsRequest{RunId: runID, AfterSequence: afterSequence}
		for batch, err := range follow(ctx, c, c.Events.StreamRunEvents, request) {
			if err != nil {
				yield(nil, err)
				return
			}
			for _, event := range batch.GetEvents() {
				request.AfterSequence, request.AfterTime = event.GetSequence(), event.GetTime()
				if !yield(event, nil) {
					return
				}
			}
		}
	}
}

// Position is where [Client.FollowAllRuns] begins. The zero value is the oldest event that is kept.
type Position struct {
	// Cursor comes from an earlier batch.
	Cursor string
	// FromNow begins with the next event instead, if there is no cursor.
	FromNow bool
}

// FollowAllRuns yields the events of all runs in batches. Save a batch's cursor once its events are handled.
// Restarts and errors are as for [Client.FollowRun].
func (c *Client) FollowAllRuns(ctx context.Context, from Position) iter.Seq2[*pb.StreamAllEventsResponse, error] {
	return func(yield func(*pb.StreamAllEventsResponse, error) bool) {
		request := &pb.StreamAllEventsRequest{Cursor: from.Cursor, FromNow: from.FromNow}
		for batch, err := range follow(ctx, c, c.Events.StreamAllEvents, request) {
			request.Cursor, request.FromNow = batch.GetCursor(), false
			if !yield(batch, err) {
				return
			}
		}
	}
}

// follow reads a stream to its end. After a break it opens it again with the request as that stands by then.
func follow[Request, Response any](
	ctx context.Context,
	client *Client,
	open func(context.Context, *Request, ...grpc.CallOption) (grpc.ServerStreamingClient[Response], error),
	request *Request,
) iter.Seq2[*Response, error] {
	return func(yield func(*Response, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		err := client.keepOpen(ctx, func(heard func()) error {
			stream, err := open(ctx, request)
			if err != nil {
				return err
			}
			for {
				response, err := stream.Recv()
				if errors.Is(err, io.EOF) {
					return nil
				}
				if err != nil {
					return err
				}
				heard()
				if !yield(response, nil) {
					return nil
				}
			}
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
