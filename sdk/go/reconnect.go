package sideflow

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/status"
)

const (
	firstPause = 50 * time.Millisecond
	// The sidecar is next door and trying is cheap, while every second of waiting holds up runs.
	maxPause = time.Second
)

// ErrClosed ends the hosts and followers of a client that has been closed.
var ErrClosed = errors.New("sideflow: the client is closed")

// keepOpen calls read again whenever its stream breaks, until it returns nil, the sidecar refuses the call, the client
// is closed or ctx is done. Whenever the sidecar has spoken, read calls heard, which makes the next pause short again.
func (c *Client) keepOpen(ctx context.Context, read func(heard func()) error) error {
	pause := firstPause
	for {
		err := read(func() { pause = firstPause })
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case c.conn.GetState() == connectivity.Shutdown:
			return ErrClosed
		case isRefusal(err):
			return err
		case pause == firstPause:
			c.logger.WarnContext(ctx, "sideflow: waiting for the sidecar", "address", c.address, "error", err)
		}
		select {
		// Jitter keeps the hosts of a restarted sidecar from all coming back at once.
		case <-time.After(pause/2 + rand.N(pause/2)):
			pause = min(2*pause, maxPause)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func isRefusal(err error) bool {
	switch status.Code(err) {
	case codes.Unauthenticated, codes.PermissionDenied, codes.Unimplemented:
		return true
	case codes.Unavailable, codes.Internal:
		return false
	default:
		// A broken stream surfaces under many codes, but only the sidecar itself attaches a detail.
		return ErrorDetail(err) != nil
	}
}
