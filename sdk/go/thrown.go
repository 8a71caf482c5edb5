package sideflow

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"

	pb "sideflow/gen/go/sideflow/v1"
)

const (
	// The sidecar keeps no more.
	maxCauses = 16
	// A handler is asked at once, so few are needed; the rest only cost memory.
	maxRecentErrors = 1024
)

// recentErrors turns errors into data and back. It remembers the latest, so that a handler gets the very value that
// an executor returned.
type recentErrors struct {
	mu      sync.Mutex
	byToken map[string]error
	tokens  []string // oldest first
}

func newRecentErrors() *recentErrors {
	return &recentErrors{byToken: map[string]error{}}
}

func (r *recentErrors) capture(err error) *pb.Thrown {
	if err == nil {
		return nil
	}
	thrown := thrownOf(err, maxCauses)
	thrown.Token = rand.Text()

	r.mu.Lock()
	defer r.mu.Unlock()
	r.byToken[thrown.Token] = err
	r.tokens = append(r.tokens, thrown.Token)
	if len(r.tokens) > maxRecentErrors {
		delete(r.byToken, r.tokens[0])
		r.tokens = r.tokens[1:]
	}
	return thrown
}

func (r *recentErrors) revive(thrown *pb.Thrown) error {
	if thrown == nil {
		return nil
	}
	r.mu.Lock()
	original := r.byToken[thrown.GetToken()]
	r.mu.Unlock()
	if original != nil {
		return original
	}
	return &RemoteError{Type: thrown.GetType(), Message: thrown.GetMessage(), Cause: r.revive(thrown.GetCause())}
}

func thrownOf(err error, causesLeft int) *pb.Thrown {
	if marked, ok := err.(*fatalError); ok {
		return thrownOf(marked.error, causesLeft)
	}
	thrown := &pb.Thrown{Type: fmt.Sprintf("%T", err), Message: errorText(err)}
	if cause := firstCause(err); cause != nil && causesLeft > 0 {
		thrown.Cause = thrownOf(cause, causesLeft-1)
	}
	return thrown
}

// firstCause follows the first branch of joined errors, whose own message already holds the text of them all.
func firstCause(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && len(joined.Unwrap()) > 0 {
		return joined.Unwrap()[0]
	}
	return errors.Unwrap(err)
}

// errorText mends a message that quotes raw bytes, which protobuf would refuse to send.
func errorText(err error) string {
	return strings.ToValidUTF8(err.Error(), "\uFFFD")
}
