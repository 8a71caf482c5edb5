package sideflow

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	pb "sideflow/gen/go/sideflow/v1"
)

// leaveTimeout is how long a host that stops waits for the sidecar to take its last answers.
const leaveTimeout = 2 * time.Second

// ErrHostStopped is returned by [Host.ID] once [Host.Run] has ended without an error.
var ErrHostStopped = errors.New("sideflow: the host has stopped")

// Host offers an application's code to the sidecar.
type Host struct {
	client  *Client
	hello   *pb.Hello
	jobs    *jobs
	started atomic.Bool

	mu      sync.Mutex
	id      string
	stopped error
	changed chan struct{} // closed and replaced whenever the two above change
}

// NewHost checks and copies config. Nothing is offered until [Host.Run].
func NewHost(client *Client, config HostConfig) (*Host, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config = config.clone()
	return &Host{
		client:  client,
		hello:   config.hello(),
		jobs:    newJobs(&offers{HostConfig: config, recent: newRecentErrors(), logger: client.logger}),
		changed: make(chan struct{}),
	}, nil
}

// Run answers callbacks until ctx is done, and then returns nil. It waits for a sidecar that is not up yet, and
// attaches again whenever the stream breaks. It fails only if the client is closed or the sidecar refuses the host, as
// for a bad token. A host runs once.
//
// Callbacks' contexts derive from ctx. On stopping, the answers that are ready are sent, and unfinished callbacks are
// cancelled and left for the sidecar to deliver again. Run returns once they have all returned.
func (h *Host) Run(ctx context.Context) error {
	if h.started.Swap(true) {
		return errors.New("sideflow: this host has been run already")
	}
	defer h.jobs.stop()
	err := h.client.keepOpen(ctx, func(heard func()) error { return h.attach(ctx, heard) })
	if ctx.Err() != nil {
		h.announce("", ErrHostStopped)
		return nil
	}
	h.announce("", err)
	return err
}

// ID waits until the host is attached, and gives the id of its present stream. It changes whenever the host attaches
// again.
func (h *Host) ID(ctx context.Context) (string, error) {
	for {
		h.mu.Lock()
		id, stopped, changed := h.id, h.stopped, h.changed
		h.mu.Unlock()
		if id != "" || stopped != nil {
			return id, stopped
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// ForCall gives the Host field of a stateless call: this host's executors and listeners, and the named error
// handler. That is one of the host's own, "retry", or "" for "fail". It waits as [Host.ID] does.
func (h *Host) ForCall(ctx context.Context, errorHandler string) (*pb.CallHost, error) {
	id, err := h.ID(ctx)
	if err != nil {
		return nil, err
	}
	return &pb.CallHost{HostId: id, ErrorHandler: errorHandler, NotifyListeners: h.hello.GetListener()}, nil
}

// attach serves one stream, and tells why it ended.
func (h *Host) attach(ctx context.Context, heard func()) error {
	streamCtx, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(leaveTimeout, hangUp) })()

	stream, err := h.client.Hosts.Attach(streamCtx)
	if err != nil {
		return err
	}
	// When a send fails, it is Recv that has the reason.
	_ = stream.Send(&pb.AttachRequest{Hello: h.hello})
	response, err := stream.Recv()
	if err != nil {
		return err
	}
	heard()
	h.announce(response.GetHostId(), nil)

	// Answers were held back until the sidecar had spoken, so that a try that fails takes none with it.
	unsent := make(chan []*job)
	go func() { unsent <- h.sendAnswers(ctx, stream) }()
	for ; err == nil; response, err = stream.Recv() {
		for _, callback := range response.GetCallbacks() {
			h.jobs.take(ctx, callback)
		}
		for _, callbackID := range response.GetWithdrawnCallbackIds() {
			h.jobs.withdraw(callbackID)
		}
	}
	h.announce("", nil)
	hangUp()
	h.jobs.carryOver(<-unsent)
	return fmt.Errorf("sideflow: the host's stream ended: %w", err)
}

// sendAnswers feeds a stream until it breaks or ctx is done. Answers that come during one send share the next.
func (h *Host) sendAnswers(ctx context.Context, stream pb.HostService_AttachClient) (unsent []*job) {
	for {
		isLastRound := ctx.Err() != nil
		for batch := h.jobs.nextBatch(); len(batch) > 0; batch = h.jobs.nextBatch() {
			request := &pb.AttachRequest{}
			for _, answered := range batch {
				request.Answers = append(request.Answers, answered.answer)
			}
			if stream.Send(request) != nil {
				return batch
			}
		}
		if isLastRound {
			// The sidecar ends the stream once it has read this far. If the stream is broken, it has ended already.
			_ = stream.CloseSend()
			return nil
		}
		select {
		case <-h.jobs.queued:
			// Jobs that are about to finish get to share the next message.
			runtime.Gosched()
		case <-ctx.Done():
		case <-stream.Context().Done():
			return nil
		}
	}
}

func (h *Host) announce(id string, stopped error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.id, h.stopped = id, stopped
	close(h.changed)
	h.changed = make(chan struct{})
}
