package sideflow_test

import (
	"context"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

type named string

func (n named) ActionType() string { return string(n) }

func (n named) Execute(context.Context, sideflow.Action) (sideflow.Result, error) {
	return sideflow.Completed(n), nil
}

func resolvingTo(text string) sideflow.Resolver {
	return func(context.Context, string) (string, error) { return text, nil }
}

func TestAListOfExecutorsIsCopied(t *testing.T) {
	list := []sideflow.NamedExecutor{named("a"), named("b")}
	executors := must(sideflow.ExecutorsFromList(list))
	list[0] = named("c")
	equal(t, must(executors["a"](t.Context(), sideflow.Action{})).Output, any(named("a")))
	equal(t, len(executors), 2)
	equal(t, len(must(sideflow.ExecutorsFromList([]sideflow.NamedExecutor{}))), 0)
}

func TestBadListsOfExecutorsAreRefused(t *testing.T) {
	for want, list := range map[string][]sideflow.NamedExecutor{
		"list of executors is nil":      nil,
		"executor 0 is nil":             {nil},
		"executor 1 is nil":             {named("a"), (*named)(nil)},
		"executor 0 has a blank":        {named(" ")},
		`2 repeats the action type "a"`: {named("a"), named("b"), named("a")},
	} {
		_, err := sideflow.ExecutorsFromList(list)
		wantError(t, err, want)
	}
}

func TestBadConfigsAreRefused(t *testing.T) {
	client := startSidecar(t).connect(t)
	for want, config := range map[string]sideflow.HostConfig{
		"MaxConcurrent is -1":       {MaxConcurrent: -1},
		"MaxConcurrent is 10001":    {MaxConcurrent: 10_001},
		"Executors has a blank key": {Executors: map[string]sideflow.Executor{" ": echo}},
		`Executors["a"] is nil`:     {Executors: map[string]sideflow.Executor{"a": nil}},
		`ErrorHandlers["a"] is nil`: {ErrorHandlers: map[string]sideflow.ErrorHandler{"a": sideflow.AdaptLegacy(nil)}},
		`Resources["a"] is nil`:     {Resources: map[string]sideflow.Resource{"a": (*sideflow.Signer)(nil)}},
		`Secrets["a"] is nil`:       {Secrets: map[string]sideflow.Resolver{"a": nil}},
		`Payloads["a"] is nil`:      {Payloads: map[string]sideflow.Resolver{"a": nil}},
	} {
		_, err := sideflow.NewHost(client, config)
		wantError(t, err, want)
	}
}

func TestHelloSaysWhatIsOffered(t *testing.T) {
	resolvers := map[string]sideflow.Resolver{"vault://*": resolvingTo("")}
	config := executorOf(echo)
	config.Name, config.Secrets, config.Payloads = "shop", resolvers, resolvers
	config.Listeners = []sideflow.Listener{{}}
	request := &pb.AttachRequest{}
	runHost(t, config).sidecar.next(t, request)
	want := &pb.Hello{
		Name:          "shop",
		MaxConcurrent: 64,
		MaxQueued:     960,
		ActionTypes:   []string{"echo", "work"},
		Listener:      true,
		ResourceRefs:  []string{"vault://*"},
	}
	if !proto.Equal(request.GetHello(), want) {
		t.Errorf("got %v, want %v", request.GetHello(), want)
	}
}

func TestAConfigIsCopied(t *testing.T) {
	config := executorOf(echo)
	config.Listeners = []sideflow.Listener{{}}
	stream := attach(t, config)
	clear(config.Executors)
	config.Listeners[0].WorkflowStarted = func(context.Context, sideflow.Instance) error {
		return sideflow.Fatal(context.Canceled)
	}
	equal(t, stream.ask(t, execute("1", "echo", "{}")).GetExecuted() != nil, true)
	equal(t, stream.ask(t, notify(pb.ListenerCall_LISTENER_CALL_WORKFLOW_STARTED)).GetNotified() != nil, true)
}

func TestTheClosestReferenceResolves(t *testing.T) {
	stream := attach(t, sideflow.HostConfig{
		Secrets:  map[string]sideflow.Resolver{"a*": resolvingTo("short"), "ab*": resolvingTo("long"), "ab": resolvingTo("exact")},
		Payloads: map[string]sideflow.Resolver{"*": resolvingTo("payload")},
	})
	resolve := func(purpose pb.ResolvePurpose, ref string) *pb.Answer {
		request := &pb.Callback_Resolve{Resolve: &pb.ResolveCallback{Purpose: purpose, Ref: ref}}
		return stream.ask(t, &pb.Callback{Id: "1", Request: request})
	}
	for ref, want := range map[string]string{"ax": "short", "abc": "long", "ab": "exact"} {
		equal(t, resolve(pb.ResolvePurpose_RESOLVE_PURPOSE_SECRET, ref).GetResolved(), want)
	}
	equal(t, resolve(pb.ResolvePurpose_RESOLVE_PURPOSE_PAYLOAD, "ab").GetResolved(), "payload")
	declined := resolve(pb.ResolvePurpose_RESOLVE_PURPOSE_SECRET, "z").GetDeclined()
	equal(t, declined.GetRefused(), "this host has no secret for z")
}
