package sideflow

import (
	"context"
	"strings"
	"sync"

	spb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "sideflow/gen/go/sideflow/v1"
)

// A larger request gets a call of its own, so that it does not hold up the others.
const maxSharedRequestBytes = 256 << 10

// sharedCalls is the connection as the generated clients see it. It sends their unary calls over one stream, which
// costs both sides far less than a call of its own for each. The contract of CallService gives the rules.
type sharedCalls struct {
	*grpc.ClientConn

	mu     sync.Mutex
	stream *callStream
}

func (s *sharedCalls) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	plainCall := func() error { return s.ClientConn.Invoke(ctx, method, request, reply, options...) }
	call, canShare := describeCall(ctx, method, request, options)
	if !canShare {
		return plainCall()
	}
	outcome, err := s.share(ctx, call)
	switch {
	case err != nil:
		return err
	case outcome.result != nil:
		return readResultInto(reply.(proto.Message), outcome.result)
	case outcome.lost == nil:
		return plainCall()
	case s.GetState() == connectivity.Shutdown:
		return status.Error(codes.Canceled, ErrClosed.Error())
	case !hasKey(request):
		return mayHaveTakenEffect(outcome.lost)
	}
	if err = plainCall(); err == nil || ctx.Err() != nil || status.Code(err) == codes.DeadlineExceeded {
		return err
	}
	// A refusal of the repeat would tell the caller that nothing was started, which nobody knows.
	return mayHaveTakenEffect(err)
}

// share waits for what becomes of a call on the stream. It fails only if ctx ends first.
func (s *sharedCalls) share(ctx context.Context, call *pb.Call) (callOutcome, error) {
	pending := &pendingCall{Call: call, outcome: make(chan callOutcome, 1)}
	pending.deadline, _ = ctx.Deadline()
	stream := s.enqueue(pending)
	select {
	case outcome := <-pending.outcome:
		return outcome, nil
	case <-ctx.Done():
		stream.giveUp(pending)
		return callOutcome{}, status.FromContextError(ctx.Err()).Err()
	}
}

func (s *sharedCalls) enqueue(pending *pendingCall) *callStream {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stream == nil || !s.stream.add(pending) {
		s.stream = openCallStream(pb.NewCallServiceClient(s.ClientConn), pending)
	}
	return s.stream
}

// describeCall tells whether the stream can carry all that the caller has asked for.
func describeCall(ctx context.Context, method string, request any, options []grpc.CallOption) (_ *pb.Call, canShare bool) {
	message, isMessage := request.(proto.Message)
	if !isMessage || ctx.Err() != nil || !strings.HasPrefix(method, "/sideflow.v1.") {
		return nil, false
	}
	for _, option := range options {
		// Generated clients give this one to every call.
		if _, isImplied := option.(grpc.StaticMethodCallOption); !isImplied {
			return nil, false
		}
	}
	call := &pb.Call{Method: method}
	headers, _ := metadata.FromOutgoingContext(ctx)
	for name, values := range headers {
		if name != "traceparent" || len(values) != 1 {
			return nil, false
		}
		// Text that is not UTF-8 could not be encoded, which would break the stream for all the others.
		call.Traceparent = strings.ToValidUTF8(values[0], "?")
	}
	var err error
	call.Request, err = proto.Marshal(message)
	return call, err == nil && len(call.Request) <= maxSharedRequestBytes
}

// hasKey tells whether a request is a start that takes effect once, however often it is sent.
func hasKey(request any) bool {
	switch request := request.(type) {
	case *pb.StartWorkflowRequest:
		return request.GetKey() != "" || request.GetRunId() != ""
	case *pb.StartTxFlowRequest:
		return request.GetKey() != "" || request.GetExecutionId() != ""
	case *pb.SendPaymentRequest:
		return true
	default:
		return false
	}
}

// readResultInto gives the very error that the unary call would have.
func readResultInto(reply proto.Message, result *pb.CallResult) error {
	if failure := result.GetFailure(); failure != nil {
		detailed := &spb.Status{}
		if proto.Unmarshal(failure.GetDetails(), detailed) != nil {
			detailed.Reset()
		}
		detailed.Code, detailed.Message = int32(failure.GetStatus()), failure.GetMessage()
		return status.ErrorProto(detailed)
	}
	if err := proto.Unmarshal(result.GetResponse(), reply); err != nil {
		return status.Errorf(codes.Internal, "sideflow: decoding a response: %v", err)
	}
	return nil
}

func mayHaveTakenEffect(cause error) error {
	const format = "the sidecar was lost before it answered, so the call may or may not have taken effect: %s"
	return status.Errorf(codes.Unavailable, format, status.Convert(cause).Message())
}
