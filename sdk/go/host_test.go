package sideflow_test

import (
	"context"
	"io"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

// gate is an executor whose actions go on until they are let through or cancelled.
type gate struct {
	began     chan string
	open      chan struct{}
	cancelled chan error
}

func newGate() gate {
	return gate{make(chan string, 16), make(chan struct{}), make(chan error, 16)}
}

func (g gate) execute(ctx context.Context, action sideflow.Action) (sideflow.Result, error) {
	g.began <- action.IdempotencyKey
	select {
	case <-g.open:
		return sideflow.Completed(nil), nil
	case <-ctx.Done():
		g.cancelled <- context.Cause(ctx)
		return sideflow.Result{}, ctx.Err()
	}
}

// holding gives a host whose stream has delivered "held", which is now running.
func holding(t *testing.T, maxConcurrent int) (runningHost, *call, gate) {
	work := newGate()
	config := executorOf(work.execute)
	config.MaxConcurrent = maxConcurrent
	host := runHost(t, config)
	stream := host.sidecar.accept(t, "first")
	stream.deliver(t, execute("held", "work", ""))
	equal(t, receive(t, work.began), "held")
	return host, stream, work
}

func TestARedeliveredCallbackRunsOnce(t *testing.T) {
	host, stream, work := holding(t, 4)
	stream.end <- errRestarts
	stream = host.sidecar.accept(t, "second")
	stream.deliver(t, execute("held", "work", ""))
	stream.ask(t, execute("probe", "echo", "{}"))
	equal(t, must(host.ID(t.Context())), "second")

	close(work.open)
	equal(t, stream.answer(t).GetCallbackId(), "held")
	equal(t, len(work.began), 0)
}

func TestAnAnswerFinishedWhileCutOffIsSentAndKept(t *testing.T) {
	host, stream, work := holding(t, 4)
	stream.end <- errRestarts
	failedTry := host.sidecar.next(t, &pb.AttachRequest{})
	close(work.open)
	failedTry.end <- errRestarts

	stream = host.sidecar.accept(t, "second")
	equal(t, stream.answer(t).GetCallbackId(), "held")
	// The sidecar's redelivery crossed the answer.
	equal(t, stream.ask(t, execute("held", "work", "")).GetExecuted() != nil, true)
	equal(t, len(work.began), 0)
}

func TestAnAnsweredIDCanBeAskedAgain(t *testing.T) {
	stream := attach(t, executorOf(echo))
	for _, inputs := range []string{`{"n":1}`, `{"n":2}`} {
		equal(t, stream.ask(t, execute("same", "echo", inputs)).GetExecuted().GetResult().GetOutputJson(), inputs)
	}
}

func TestWorkFromAnEarlierStreamCountsTowardsTheLimit(t *testing.T) {
	host, stream, work := holding(t, 1)
	stream.end <- errRestarts
	stream = host.sidecar.accept(t, "second")
	stream.deliver(t, execute("waiting", "work", ""), execute("unwanted", "work", ""))
	stream.withdraw(t, "unwanted")
	equal(t, stream.answer(t).GetThrown().GetType(), "Withdrawn")
	equal(t, len(work.began), 0)

	work.open <- struct{}{}
	equal(t, receive(t, work.began), "waiting")
}

func TestAWithdrawnCallbackIsCancelledAndAnswered(t *testing.T) {
	_, stream, work := holding(t, 4)
	stream.withdraw(t, "held")
	equal(t, receive(t, work.cancelled), sideflow.ErrWithdrawn)
	equal(t, stream.answer(t).GetCallbackId(), "held")
}

func TestAWithdrawalsErrorDoesNotAnswerALaterDelivery(t *testing.T) {
	cancelled, returns := make(chan struct{}), make(chan struct{})
	config := executorOf(func(ctx context.Context, _ sideflow.Action) (sideflow.Result, error) {
		cancelled <- struct{}{}
		<-ctx.Done()
		cancelled <- struct{}{}
		<-returns
		return sideflow.Result{}, ctx.Err()
	})
	config.MaxConcurrent = 1
	host := runHost(t, config)
	stream := host.sidecar.accept(t, "first")
	stream.deliver(t, execute("slow", "work", ""))
	receive(t, cancelled)
	stream.withdraw(t, "slow")
	receive(t, cancelled)
	stream.end <- errRestarts

	stream = host.sidecar.accept(t, "second")
	close(returns)
	equal(t, stream.ask(t, execute("slow", "echo", "{}")).GetExecuted() != nil, true)
}

func TestStoppingLeavesUnfinishedWorkUnanswered(t *testing.T) {
	host, stream, work := holding(t, 4)
	host.stop()
	equal(t, stream.RecvMsg(&pb.AttachRequest{}), io.EOF)
	stream.end <- nil
	equal(t, receive(t, host.done), nil)
	equal(t, len(work.cancelled), 1)

	_, err := host.ID(t.Context())
	equal(t, err, sideflow.ErrHostStopped)
	wantError(t, host.Run(t.Context()), "run already")
}

func TestARefusedHostStops(t *testing.T) {
	for _, refused := range []error{refusal(codes.InvalidArgument, "INVALID_HELLO"), status.Error(codes.Unauthenticated, "")} {
		host, stream, work := holding(t, 4)
		stream.end <- errRestarts
		host.sidecar.next(t, &pb.AttachRequest{}).end <- refused
		equal(t, status.Code(receive(t, host.done)), status.Code(refused))
		equal(t, len(work.cancelled), 1)
		_, err := host.ForCall(t.Context(), "")
		equal(t, status.Code(err), status.Code(refused))
	}
}

func TestAStreamThatEndsWellIsOpenedAgain(t *testing.T) {
	host := runHost(t, executorOf(echo))
	host.sidecar.accept(t, "first").end <- nil
	host.sidecar.accept(t, "second").ask(t, execute("probe", "echo", "{}"))
}

func TestCallbacksThatWereSentAheadStartInOrder(t *testing.T) {
	_, stream, work := holding(t, 1)
	ids := []string{"a", "b", "c", "d"}
	for _, id := range ids {
		stream.deliver(t, execute(id, "work", ""))
	}
	for _, id := range ids {
		work.open <- struct{}{}
		equal(t, receive(t, work.began), id)
	}
}

func TestWhatHasNotBegunIsLeftToTheNextDelivery(t *testing.T) {
	host, stream, work := holding(t, 1)
	stream.deliver(t, execute("sent ahead", "work", ""))
	stream.end <- errRestarts
	host.sidecar.accept(t, "second").deliver(t, execute("next", "work", ""))
	work.open <- struct{}{}
	equal(t, receive(t, work.began), "next")
}

func TestEachSlowCallbackOfABatchGetsAGoroutine(t *testing.T) {
	_, stream, work := holding(t, 4)
	stream.deliver(t, execute("a", "work", ""), execute("b", "work", ""), execute("c", "work", ""))
	for range 3 {
		receive(t, work.began)
	}
}
