package sideflow

import (
	"context"
	"errors"
	"slices"
	"sync"

	pb "sideflow/gen/go/sideflow/v1"
)

// A message takes no more answers once it is this full, so that a large one does not delay many small ones.
const batchBytes = 512 << 10

// ErrWithdrawn is the [context.Cause] of a callback that the sidecar no longer wants: after a cancel or a timeout, or
// once enough others have signed.
var ErrWithdrawn = errors.New("sideflow: the callback was withdrawn")

type job struct {
	id        string
	run       func()
	cancel    context.CancelCauseFunc
	withdrawn bool
	// carriedOver is set while only an earlier stream has delivered the job. The present one may deliver it again at
	// any moment, even as its answer is on the way, so the answer is kept.
	carriedOver bool
	answer      *pb.Answer
	sizeBytes   int
	queued      bool
}

// jobs holds the callbacks that a host has taken on. They outlive the stream that brought them, and each runs once.
type jobs struct {
	offers  *offers
	running sync.WaitGroup
	// queued has a value whenever the queue may have grown.
	queued chan struct{}

	mu   sync.Mutex
	byID map[string]*job
	// A job waits for a free place if the sidecar has sent it ahead, or if an earlier stream's jobs are still running.
	waiting        []*job
	freePlaces     int
	isWorkerComing bool
	queue          []*job // those with an answer to send
}

func newJobs(offers *offers) *jobs {
	return &jobs{
		offers:     offers,
		queued:     make(chan struct{}, 1),
		byID:       map[string]*job{},
		freePlaces: offers.concurrency(),
	}
}

// take starts a callback in its turn, unless it is a redelivery. hostCtx is done when the host stops.
func (j *jobs) take(hostCtx context.Context, callback *pb.Callback) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if known := j.byID[callback.GetId()]; known != nil && !known.withdrawn {
		known.carriedOver = false
		if known.answer != nil {
			// The sidecar may have had this answer by now. It passes over a repeat, but would wait on silence.
			j.enqueue(known)
		}
		return
	}
	ctx, cancel := context.WithCancelCause(hostCtx)
	taken := &job{id: callback.GetId(), cancel: cancel}
	taken.run = func() {
		defer cancel(nil)
		j.answer(ctx, callback, func(answer *pb.Answer) {
			// An error that stopping has caused must not fail a run. Unanswered, the callback is delivered again.
			if hostCtx.Err() == nil {
				j.finish(taken, answer)
			}
		})
	}
	j.byID[taken.id] = taken
	j.waiting = append(j.waiting, taken)
	j.callWorker()
}

// callWorker calls one worker at a time, and each calls the next before it begins. So slow jobs all get a goroutine,
// while a batch of quick ones is done by the first few, whose stacks have grown already. It needs j.mu to be held.
func (j *jobs) callWorker() {
	if !j.isWorkerComing && len(j.waiting) > 0 && j.freePlaces > 0 {
		j.isWorkerComing = true
		j.freePlaces--
		j.running.Go(j.work)
	}
}

func (j *jobs) work() {
	// A job may end the goroutine with runtime.Goexit.
	defer func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.freePlaces++
		j.callWorker()
	}()
	for next := j.nextWaiting(true); next != nil; next = j.nextWaiting(false) {
		next.run()
	}
}

func (j *jobs) nextWaiting(isNewWorker bool) (next *job) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if isNewWorker {
		j.isWorkerComing = false
	}
	if len(j.waiting) > 0 {
		next, j.waiting[0], j.waiting = j.waiting[0], nil, j.waiting[1:]
		j.callWorker()
	}
	return next
}

func (j *jobs) answer(ctx context.Context, callback *pb.Callback, finish func(*pb.Answer)) {
	var answer *pb.Answer
	defer func() {
		if answer == nil {
			// The code called runtime.Goexit, or returned an error whose own methods panic.
			answer = kitFailure("NoAnswer", "the callback ended without an answer (panic: %#v)", recover())
		}
		finish(answer)
	}()
	if ctx.Err() != nil {
		answer = kitFailure("Withdrawn", "the callback was withdrawn before it began")
		return
	}
	answer = j.offers.answer(withTraceparent(ctx, callback.GetTraceparent()), callback)
}

func (j *jobs) finish(finished *job, answer *pb.Answer) {
	answer, sizeBytes := sendable(finished.id, answer)
	j.mu.Lock()
	defer j.mu.Unlock()
	finished.answer, finished.sizeBytes = answer, sizeBytes
	j.enqueue(finished)
}

func (j *jobs) withdraw(callbackID string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	known := j.byID[callbackID]
	if known == nil {
		return
	}
	known.withdrawn = true
	known.cancel(ErrWithdrawn)
	if place := slices.Index(j.waiting, known); place >= 0 {
		// It needs no place, since it only answers that it was withdrawn.
		j.waiting = slices.Delete(j.waiting, place, place+1)
		j.running.Go(known.run)
	}
}

// stop cancels every job, and waits until none is running.
func (j *jobs) stop() {
	j.mu.Lock()
	for _, known := range j.byID {
		known.cancel(ErrHostStopped)
	}
	j.mu.Unlock()
	j.running.Wait()
}

// nextBatch takes the jobs whose answers go in the next message. They are forgotten before that is sent, because the
// sidecar may ask again under the same id as soon as it has an answer.
func (j *jobs) nextBatch() []*job {
	j.mu.Lock()
	defer j.mu.Unlock()
	var batch []*job
	for sizeBytes := 0; len(j.queue) > 0; j.queue[0], j.queue = nil, j.queue[1:] {
		next := j.queue[0]
		if j.byID[next.id] != next {
			continue
		}
		if sizeBytes += next.sizeBytes; len(batch) > 0 && sizeBytes > batchBytes {
			break
		}
		batch = append(batch, next)
		next.queued = false
		if !next.carriedOver {
			delete(j.byID, next.id)
		}
	}
	return batch
}

// carryOver is called between streams, with the batch that the last one failed to send.
func (j *jobs) carryOver(unsent []*job) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, answered := range unsent {
		j.byID[answered.id] = answered
		j.enqueue(answered)
	}
	// What has not begun is left to whichever host the sidecar delivers it to next.
	for _, unbegun := range j.waiting {
		unbegun.cancel(nil)
		delete(j.byID, unbegun.id)
	}
	j.waiting = nil
	for id, known := range j.byID {
		known.carriedOver = true
		// A withdrawn job's answer only frees its place on the old stream. On a new one it could pass for a real failure.
		if isSent := known.answer != nil && !known.queued; isSent || known.withdrawn {
			delete(j.byID, id)
		}
	}
}

// enqueue needs j.mu to be held.
func (j *jobs) enqueue(answered *job) {
	if !answered.queued {
		answered.queued = true
		j.queue = append(j.queue, answered)
	}
	signal(j.queued)
}
