package sideflow

import (
	"context"
	"strings"

	pb "sideflow/gen/go/sideflow/v1"
)

// Resource is what stands behind a reference such as account://treasury. [NewSigner] makes one from keys.
type Resource interface {
	Describe(ctx context.Context, ref string) (*pb.Resource, error)
	// Sign must hash the request's body itself, and sign that hash.
	Sign(ctx context.Context, request *pb.SignCallback) ([]*pb.Witness, error)
}

// A Resolver gives a secret's text, or a payload's CBOR in hex.
type Resolver func(ctx context.Context, ref string) (string, error)

func (o *offers) describe(ctx context.Context, callback *pb.DescribeCallback) (*pb.Answer, error) {
	resource, err := findByRef(o.Resources, "resource", callback.GetRef())
	if err != nil {
		return nil, err
	}
	described, err := resource.Describe(ctx, callback.GetRef())
	return &pb.Answer{Outcome: &pb.Answer_Described{Described: described}}, err
}

func (o *offers) sign(ctx context.Context, callback *pb.SignCallback) (*pb.Answer, error) {
	resource, err := findByRef(o.Resources, "signer", callback.GetRef())
	if err != nil {
		return nil, err
	}
	witnesses, err := resource.Sign(ctx, callback)
	return &pb.Answer{Outcome: &pb.Answer_Signed{Signed: &pb.Signed{Witnesses: witnesses}}}, err
}

func (o *offers) resolve(ctx context.Context, callback *pb.ResolveCallback) (*pb.Answer, error) {
	resolvers, what := o.Payloads, "payload"
	if callback.GetPurpose() == pb.ResolvePurpose_RESOLVE_PURPOSE_SECRET {
		resolvers, what = o.Secrets, "secret"
	}
	resolver, err := findByRef(resolvers, what, callback.GetRef())
	if err != nil {
		return nil, err
	}
	text, err := resolver(ctx, callback.GetRef())
	return &pb.Answer{Outcome: &pb.Answer_Resolved{Resolved: text}}, err
}

// findByRef takes the exact reference if it is offered, and otherwise the longest pattern that covers it.
func findByRef[Value any](offered map[string]Value, what, ref string) (Value, error) {
	found, ok := offered[ref]
	if ok {
		return found, nil
	}
	longest := 0
	for pattern, value := range offered {
		prefix, isPattern := strings.CutSuffix(pattern, "*")
		if isPattern && len(pattern) > longest && strings.HasPrefix(ref, prefix) {
			found, longest = value, len(pattern)
		}
	}
	if longest == 0 {
		return found, Refuse("this host has no %s for %s", what, ref)
	}
	return found, nil
}
