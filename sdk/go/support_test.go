package sideflow_test

import (
	"context"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

var (
	quiet       = sideflow.WithLogger(slog.New(slog.DiscardHandler))
	errRestarts = status.Error(codes.Unavailable, "restarting")
)

// must is for setting up, where a failure is a bug in the test.
func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to contain %q", got, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", text)
	}
	contains(t, err.Error(), text)
}

// receive turns a hang into a failure that names the line.
func receive[Value any](t *testing.T, channel <-chan Value) Value {
	t.Helper()
	select {
	case value := <-channel:
		return value
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func refusal(code codes.Code, detailCode string) error {
	return must(status.New(code, "refused").WithDetails(&pb.ErrorDetail{Code: detailCode})).Err()
}

// call is one stream of a fake sidecar, which the test plays. It lasts until the test sends its status to end.
type call struct {
	grpc.ServerStream
	end     chan error
	answers []*pb.Answer
}

type fakeSidecar struct {
	address string
	calls   chan *call
	// Without it, the stream of calls is turned away, so the test gets each call by itself.
	sharesCalls atomic.Bool
}

func startSidecar(t *testing.T, options ...grpc.ServerOption) *fakeSidecar {
	// The space and the signs must survive being put in a URL.
	path := filepath.Join(t.TempDir(), "a %#?.sock")
	return serveSidecar(t, must(net.Listen("unix", path)), "unix:"+path, options...)
}

func serveSidecar(t *testing.T, listener net.Listener, address string, options ...grpc.ServerOption) *fakeSidecar {
	sidecar := &fakeSidecar{address: address, calls: make(chan *call, 16)}
	handle := func(_ any, stream grpc.ServerStream) error {
		method, _ := grpc.MethodFromServerStream(stream)
		if method == pb.CallService_StreamCalls_FullMethodName && !sidecar.sharesCalls.Load() {
			return status.Error(codes.Unimplemented, method)
		}
		opened := &call{ServerStream: stream, end: make(chan error, 1)}
		sidecar.calls <- opened
		select {
		case err := <-opened.end:
			return err
		case <-stream.Context().Done():
			return nil
		}
	}
	options = append(options, grpc.UnknownServiceHandler(handle), grpc.MaxRecvMsgSize(sideflow.MaxMessageBytes))
	server := grpc.NewServer(options...)
	go server.Serve(listener)
	t.Cleanup(server.Stop)
	return sidecar
}

func (s *fakeSidecar) connect(t *testing.T, options ...sideflow.Option) *sideflow.Client {
	client := must(sideflow.Connect(s.address, append(options, quiet)...))
	t.Cleanup(func() { client.Close() })
	return client
}

// next waits for a call, and reads its first message.
func (s *fakeSidecar) next(t *testing.T, request any) *call {
	t.Helper()
	opened := receive(t, s.calls)
	equal(t, opened.RecvMsg(request), nil)
	return opened
}

func (s *fakeSidecar) accept(t *testing.T, hostID string) *call {
	t.Helper()
	stream := s.next(t, &pb.AttachRequest{})
	equal(t, stream.SendMsg(&pb.AttachResponse{HostId: hostID}), nil)
	return stream
}

type runningHost struct {
	*sideflow.Host
	sidecar *fakeSidecar
	stop    context.CancelFunc
	done    chan error
}

func runHost(t *testing.T, config sideflow.HostConfig) runningHost {
	sidecar := startSidecar(t)
	ctx, stop := context.WithCancel(t.Context())
	host := runningHost{must(sideflow.NewHost(sidecar.connect(t), config)), sidecar, stop, make(chan error, 1)}
	go func() { host.done <- host.Run(ctx) }()
	return host
}

func attach(t *testing.T, config sideflow.HostConfig) *call {
	return runHost(t, config).sidecar.accept(t, "host")
}

func (c *call) deliver(t *testing.T, callbacks ...*pb.Callback) {
	t.Helper()
	equal(t, c.SendMsg(&pb.AttachResponse{Callbacks: callbacks}), nil)
}

func (c *call) withdraw(t *testing.T, callbackID string) {
	t.Helper()
	equal(t, c.SendMsg(&pb.AttachResponse{WithdrawnCallbackIds: []string{callbackID}}), nil)
}

func (c *call) answer(t *testing.T) *pb.Answer {
	t.Helper()
	if len(c.answers) == 0 {
		request, read := &pb.AttachRequest{}, make(chan error, 1)
		go func() { read <- c.RecvMsg(request) }()
		if err := receive(t, read); err != nil {
			t.Fatalf("reading an answer: %v", err)
		}
		c.answers = request.GetAnswers()
	}
	first := c.answers[0]
	c.answers = c.answers[1:]
	return first
}

func (c *call) ask(t *testing.T, callback *pb.Callback) *pb.Answer {
	t.Helper()
	c.deliver(t, callback)
	answer := c.answer(t)
	equal(t, answer.GetCallbackId(), callback.GetId())
	return answer
}

func execute(id, actionType, inputsJSON string) *pb.Callback {
	request := &pb.ExecuteCallback{ActionType: actionType, InputsJson: inputsJSON, IdempotencyKey: id}
	return &pb.Callback{Id: id, Request: &pb.Callback_Execute{Execute: request}}
}

func echo(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
	return sideflow.Completed(action.Inputs), nil
}

func returning(result sideflow.Result, err error) sideflow.Executor {
	return func(context.Context, sideflow.Action) (sideflow.Result, error) { return result, err }
}

func executorOf(executor sideflow.Executor) sideflow.HostConfig {
	return sideflow.HostConfig{Executors: map[string]sideflow.Executor{"work": executor, "echo": echo}}
}
