package sideflow_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

// starter starts workflows against a fake sidecar that serves the stream of calls.
type starter struct {
	*fakeSidecar
	t      *testing.T
	client *sideflow.Client
}

func newStarter(t *testing.T) starter {
	sidecar := startSidecar(t)
	sidecar.sharesCalls.Store(true)
	return starter{sidecar, t, sidecar.connect(t)}
}

// start gives the run's id, or the error's status and code.
func (s starter) start(ctx context.Context, request *pb.StartWorkflowRequest, options ...grpc.CallOption) <-chan string {
	ended := make(chan string, 1)
	go func() {
		response, err := s.client.Workflows.StartWorkflow(ctx, request, options...)
		if err != nil {
			ended <- strings.TrimSpace(fmt.Sprint(status.Code(err), " ", sideflow.ErrorDetail(err).GetCode()))
			return
		}
		ended <- response.GetRun().GetId()
	}()
	return ended
}

// share starts each request once the one before has arrived, so their ids are 1, 2 and so on.
func (s starter) share(requests ...*pb.StartWorkflowRequest) (stream *call, ended []<-chan string) {
	for _, request := range requests {
		ended = append(ended, s.start(s.t.Context(), request))
		if stream == nil {
			stream = receive(s.t, s.calls)
		}
		stream.read(s.t)
	}
	return stream, ended
}

// answerAlone waits for a plain unary call, and answers it with its own key and "alone".
func (s starter) answerAlone() {
	request := &pb.StartWorkflowRequest{}
	alone := s.next(s.t, request)
	method, _ := grpc.MethodFromServerStream(alone.ServerStream)
	equal(s.t, method, pb.WorkflowService_StartWorkflow_FullMethodName)
	equal(s.t, alone.SendMsg(&pb.StartWorkflowResponse{Run: &pb.Run{Id: request.GetKey() + "alone"}}), nil)
	alone.end <- nil
}

func (c *call) read(t *testing.T) *pb.StreamCallsRequest {
	request := &pb.StreamCallsRequest{}
	equal(t, c.RecvMsg(request), nil)
	return request
}

func (c *call) succeed(t *testing.T, id uint64, runID string) {
	response := must(proto.Marshal(&pb.StartWorkflowResponse{Run: &pb.Run{Id: runID}}))
	result := &pb.CallResult{Id: id, Outcome: &pb.CallResult_Response{Response: response}}
	equal(t, c.SendMsg(&pb.StreamCallsResponse{Results: []*pb.CallResult{result}}), nil)
}

func keyed(key string) *pb.StartWorkflowRequest { return &pb.StartWorkflowRequest{Key: key} }

func TestStartsShareAStreamAndKeepTheirOwnOutcomes(t *testing.T) {
	stream, ended := newStarter(t).share(keyed(""), keyed(""))
	details := must(proto.Marshal(status.Convert(refusal(codes.NotFound, "NO_SUCH")).Proto()))
	failure := &pb.CallResult_Failure{Failure: &pb.CallFailure{Status: uint32(codes.NotFound), Details: details}}
	equal(t, stream.SendMsg(&pb.StreamCallsResponse{Results: []*pb.CallResult{{Id: 2, Outcome: failure}}}), nil)
	equal(t, receive(t, ended[1]), "NotFound NO_SUCH")
	stream.succeed(t, 1, "first")
	equal(t, receive(t, ended[0]), "first")
}

func TestAStartKeepsItsOwnDeadlineTraceAndCancellation(t *testing.T) {
	starter := newStarter(t)
	ctx, cancel := context.WithTimeout(metadata.AppendToOutgoingContext(t.Context(), "traceparent", "00-ab"), time.Hour)
	defer cancel()
	cancelled := starter.start(ctx, keyed("a"))
	stream := receive(t, starter.calls)
	first := stream.read(t).GetCalls()[0]
	equal(t, first.GetTraceparent(), "00-ab")
	equal(t, first.GetTimeoutMs() > 3_000_000 && first.GetTimeoutMs() <= 3_600_001, true)

	other := starter.start(t.Context(), keyed("b"))
	second := stream.read(t).GetCalls()[0]
	equal(t, fmt.Sprintf("%d %q", second.GetTimeoutMs(), second.GetTraceparent()), `0 ""`)
	cancel()
	equal(t, receive(t, cancelled), "Canceled")
	equal(t, fmt.Sprint(stream.read(t).GetCancelledIds()), "[1]")

	brief, stop := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer stop()
	equal(t, receive(t, starter.start(brief, keyed("c"))), "DeadlineExceeded")
	stream.succeed(t, 1, "too late")
	stream.succeed(t, 2, "second")
	equal(t, receive(t, other), "second")
}

func TestABrokenStreamRepeatsOnlyWhatHasAKey(t *testing.T) {
	starter := newStarter(t)
	stream, ended := starter.share(keyed(""), keyed("a"))
	stream.end <- status.Error(codes.Internal, "broken")
	starter.answerAlone()
	equal(t, receive(t, ended[0]), "Unavailable")
	equal(t, receive(t, ended[1]), "aalone")
	equal(t, len(starter.calls), 0)
}

func TestARefusedRepeatDoesNotPassForARefusedStart(t *testing.T) {
	starter := newStarter(t)
	stream, ended := starter.share(keyed("a"))
	stream.end <- errRestarts
	starter.next(t, &pb.StartWorkflowRequest{}).end <- refusal(codes.ResourceExhausted, "OVERLOADED")
	equal(t, receive(t, ended[0]), "Unavailable")
}

func TestWhatTheSidecarDidNotTakeIsSentAgainEvenWithNoKey(t *testing.T) {
	starter := newStarter(t)
	stream, ended := starter.share(keyed(""), keyed(""))
	equal(t, stream.SendMsg(&pb.StreamCallsResponse{Closing: &pb.Closing{LastCallId: 1}}), nil)
	starter.answerAlone()
	equal(t, receive(t, ended[1]), "alone")

	for _, turnedAway := range []error{refusal(codes.ResourceExhausted, "OVERLOADED"), status.Error(codes.Unauthenticated, "")} {
		next, later := starter.share(keyed(""))
		next.end <- turnedAway
		starter.answerAlone()
		equal(t, receive(t, later[0]), "alone")
	}
	stream.succeed(t, 1, "taken")
	equal(t, receive(t, ended[0]), "taken")
}

func TestARefusalAfterTheFirstResponseProvesNothing(t *testing.T) {
	stream, ended := newStarter(t).share(keyed(""), keyed(""))
	stream.succeed(t, 1, "first")
	stream.end <- status.Error(codes.Unauthenticated, "")
	equal(t, receive(t, ended[1]), "Unavailable")
}

func TestWhatTheStreamCannotCarryGoesAlone(t *testing.T) {
	starter := newStarter(t)
	for _, start := range []func() <-chan string{
		func() <-chan string {
			return starter.start(t.Context(), &pb.StartWorkflowRequest{ContextJson: strings.Repeat(" ", 300_000)})
		},
		func() <-chan string { return starter.start(t.Context(), keyed(""), grpc.WaitForReady(true)) },
		func() <-chan string {
			return starter.start(metadata.AppendToOutgoingContext(t.Context(), "authorization", "Bearer own"), keyed(""))
		},
	} {
		ended := start()
		starter.answerAlone()
		equal(t, receive(t, ended), "alone")
	}
}

func TestClosingTheClientEndsItsCalls(t *testing.T) {
	starter := newStarter(t)
	_, ended := starter.share(keyed("a"))
	starter.client.Close()
	equal(t, receive(t, ended[0]), "Canceled")
	equal(t, receive(t, starter.start(t.Context(), keyed(""))), "Canceled")
}
