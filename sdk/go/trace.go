package sideflow

import "context"

type traceparentKey struct{}

// Traceparent gives the W3C trace context of the callback that ctx belongs to: that of the call that started its run.
// It is empty if there is none.
func Traceparent(ctx context.Context) string {
	traceparent, _ := ctx.Value(traceparentKey{}).(string)
	return traceparent
}

func withTraceparent(ctx context.Context, traceparent string) context.Context {
	if traceparent == "" {
		return ctx
	}
	return context.WithValue(ctx, traceparentKey{}, traceparent)
}
