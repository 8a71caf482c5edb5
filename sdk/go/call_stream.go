package sideflow

import (
	"context"
	"math"
	"runtime"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "sideflow/gen/go/sideflow/v1"
)

const (
	maxCallsPerMessage = 1000
	// A stream with no call under way is ended after this long, as it takes up a place in the sidecar.
	idleStreamTimeout = 10 * time.Second
)

type pendingCall struct {
	*pb.Call
	deadline time.Time // zero if there is none
	outcome  chan callOutcome
}

// callOutcome is the zero value for a call that the sidecar did not take, which is safe to send again.
type callOutcome struct {
	result *pb.CallResult
	// lost is why the stream ended after the call was sent and before its result came.
	lost error
}

// callStream is one StreamCalls stream. It gives one outcome to each call that is not given up.
type callStream struct {
	// queued has a value whenever there may be something new to send.
	queued chan struct{}

	mu           sync.Mutex
	isRetired    bool // it takes no more calls
	lastID       uint64
	lastSentID   uint64
	byID         map[uint64]*pendingCall
	cancelledIDs []uint64
}

func openCallStream(service pb.CallServiceClient, first *pendingCall) *callStream {
	s := &callStream{queued: make(chan struct{}, 1), byID: map[uint64]*pendingCall{}}
	s.add(first)
	go s.run(service)
	return s
}

func (s *callStream) add(call *pendingCall) (isAdded bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isRetired {
		return false
	}
	s.lastID++
	call.Id = s.lastID
	s.byID[call.Id] = call
	signal(s.queued)
	return true
}

// giveUp forgets a call. One that is still queued is never sent.
func (s *callStream) giveUp(call *pendingCall) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID[call.Id] != nil && call.Id <= s.lastSentID {
		s.cancelledIDs = append(s.cancelledIDs, call.Id)
		signal(s.queued)
	}
	delete(s.byID, call.Id)
}

func (s *callStream) run(service pb.CallServiceClient) {
	// The stream serves many callers, so it has the context of none.
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	stream, err := service.StreamCalls(ctx)
	if err != nil {
		s.end(err, false)
		return
	}
	go s.write(stream)
	for hasSpoken := false; ; hasSpoken = true {
		response, err := stream.Recv()
		if err != nil {
			s.end(err, !hasSpoken && isTurnedAway(err))
			return
		}
		s.read(response)
	}
}

func (s *callStream) write(stream pb.CallService_StreamCallsClient) {
	for {
		select {
		case <-s.queued:
			// Callers that one response has woken get to share the next message.
			runtime.Gosched()
		case <-time.After(idleStreamTimeout):
			if s.retireIfIdle() {
				_ = stream.CloseSend()
				return
			}
		case <-stream.Context().Done():
			return
		}
		for request := s.nextMessage(); request != nil; request = s.nextMessage() {
			// When a send fails, it is Recv that has the reason.
			if stream.Send(request) != nil {
				return
			}
		}
	}
}

// nextMessage is nil if there is nothing to send.
func (s *callStream) nextMessage() *pb.StreamCallsRequest {
	s.mu.Lock()
	defer s.mu.Unlock()
	request := &pb.StreamCallsRequest{CancelledIds: s.cancelledIDs}
	s.cancelledIDs = nil
	for sizeBytes := 0; s.lastSentID < s.lastID && sizeBytes < batchBytes && len(request.Calls) < maxCallsPerMessage; {
		s.lastSentID++
		if call := s.byID[s.lastSentID]; call != nil {
			call.TimeoutMs = timeoutMs(call.deadline)
			request.Calls = append(request.Calls, call.Call)
			sizeBytes += len(call.Request)
		}
	}
	if len(request.Calls)+len(request.CancelledIds) == 0 {
		return nil
	}
	return request
}

func (s *callStream) read(response *pb.StreamCallsResponse) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, result := range response.GetResults() {
		s.settle(result.GetId(), callOutcome{result: result})
	}
	if closing := response.GetClosing(); closing != nil {
		s.retire(closing.GetLastCallId())
	}
}

func (s *callStream) end(reason error, tookNone bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if tookNone {
		s.retire(0)
	}
	s.retire(s.lastSentID)
	for id := range s.byID {
		s.settle(id, callOutcome{lost: reason})
	}
}

func (s *callStream) retireIfIdle() (isIdle bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isIdle = len(s.byID)+len(s.cancelledIDs) == 0
	s.isRetired = s.isRetired || isIdle
	return isIdle
}

// retire hands back the calls after lastTakenID. It needs s.mu to be held, as does settle.
func (s *callStream) retire(lastTakenID uint64) {
	s.isRetired = true
	for id := range s.byID {
		if id > lastTakenID {
			s.settle(id, callOutcome{})
		}
	}
}

func (s *callStream) settle(id uint64, outcome callOutcome) {
	if call := s.byID[id]; call != nil {
		delete(s.byID, id)
		call.outcome <- outcome
	}
}

// isTurnedAway tells whether a stream that ends so, before its first response, has had none of its calls read.
func isTurnedAway(err error) bool {
	switch status.Code(err) {
	case codes.Unimplemented, codes.Unauthenticated, codes.PermissionDenied:
		return true
	default:
		return ErrorDetail(err).GetCode() == "OVERLOADED"
	}
}

// timeoutMs is 0, which means never, also for a deadline too far off for the field. The caller's context keeps that one.
func timeoutMs(deadline time.Time) uint32 {
	leftMs := time.Until(deadline).Milliseconds() + 1
	if deadline.IsZero() || leftMs > math.MaxUint32 {
		return 0
	}
	return uint32(max(leftMs, 1))
}

// signal leaves a value in a channel with room for one, unless there is one already.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
