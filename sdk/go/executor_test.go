package sideflow_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"runtime"
	"strings"
	"testing"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func answerOf(t *testing.T, executor sideflow.Executor) *pb.Answer {
	t.Helper()
	stream := attach(t, executorOf(executor))
	answer := stream.ask(t, execute("1", "work", "{}"))
	// Whatever the executor did, the stream goes on.
	equal(t, stream.ask(t, execute("2", "echo", "{}")).GetExecuted().GetResult().GetOutputJson(), "{}")
	return answer
}

func TestNumbersSurviveAnEcho(t *testing.T) {
	const inputs = `{"a":9007199254740993,"b":[123456789012345678901234567890,2.0,-0.0,1e+21],"c":"<&>"}`
	answer := attach(t, executorOf(echo)).ask(t, execute("1", "echo", inputs))
	equal(t, answer.GetExecuted().GetResult().GetOutputJson(), inputs)
}

func TestObjectsDecodeExactly(t *testing.T) {
	var object sideflow.Object
	equal(t, sideflow.DecodeJSON(`{"small":9007199254740993,"big":123456789012345678901,"any":2.0}`, &object), nil)
	var typed struct {
		Small int64
		Big   *big.Int
		Any   any
	}
	equal(t, object.Decode(&typed), nil)
	equal(t, fmt.Sprint(typed), "{9007199254740993 123456789012345678901 2.0}")
	wantError(t, sideflow.DecodeJSON(`{} {}`, &object), "more text")
}

func TestAnOddlyWrittenNodeStillRuns(t *testing.T) {
	callback := execute("1", "work", "{}")
	callback.GetExecute().NodeJson = `{"name":5,"id":"a","config":{"n":1.0}}`
	answer := attach(t, executorOf(func(_ context.Context, action sideflow.Action) (sideflow.Result, error) {
		return sideflow.Completed(sideflow.Object{action.Node.ID: action.Node.Config, "raw": action.Node.Raw}), nil
	})).ask(t, callback)
	const want = `{"a":{"n":1.0},"raw":{"name":5,"id":"a","config":{"n":1.0}}}`
	equal(t, answer.GetExecuted().GetResult().GetOutputJson(), want)
}

func TestMalformedResultsAreLeftToTheSidecar(t *testing.T) {
	equal(t, sideflow.Result{Status: "DONE"}.Proto().GetStatus(), pb.ResultStatus_RESULT_STATUS_UNSPECIFIED)
	equal(t, sideflow.Completed([]int{1}).Proto().GetOutputJson(), "[1]")
	contains(t, sideflow.Completed(map[int]int{1: 1}).Proto().GetOutputFault(), "must be strings")
	contains(t, sideflow.Completed(sideflow.Object{"n": math.NaN()}).Proto().GetOutputFault(), "NaN")
}

func TestAnErrorKeepsItsCauses(t *testing.T) {
	cause := &fs.PathError{Op: "open", Path: "x", Err: errors.Join(errors.New("first"), errors.New("second"))}
	thrown := answerOf(t, returning(sideflow.Completed(nil), fmt.Errorf("outer: %w", cause))).GetThrown()
	contains(t, thrown.GetMessage(), "outer: open x")
	equal(t, thrown.GetCause().GetType(), "*fs.PathError")
	equal(t, thrown.GetCause().GetCause().GetCause().GetMessage(), "first")
}

func TestALongChainOfCausesIsCut(t *testing.T) {
	err := errors.New("root")
	for range 100 {
		err = fmt.Errorf("%w", err)
	}
	length := 0
	for thrown := answerOf(t, returning(sideflow.Result{}, err)).GetThrown(); thrown != nil; thrown = thrown.GetCause() {
		length++
	}
	equal(t, length, 17)
}

func TestWhateverGoesWrongIsAnswered(t *testing.T) {
	doing := func(do func()) sideflow.Executor {
		return func(context.Context, sideflow.Action) (sideflow.Result, error) {
			do()
			return sideflow.Completed(nil), nil
		}
	}
	tooLarge := sideflow.Object{"text": strings.Repeat("x", sideflow.MaxMessageBytes)}
	for want, executor := range map[string]sideflow.Executor{
		"panic: boom":       doing(func() { panic("boom") }),
		"without an answer": doing(runtime.Goexit),
		"(panic: ":          returning(sideflow.Result{}, (*fs.PathError)(nil)),
		"bytes \uFFFD":      returning(sideflow.Result{}, errors.New("bytes \xff")),
		"not today":         returning(sideflow.Result{}, sideflow.Refuse("not today")),
		"at most 16777216":  returning(sideflow.Completed(tooLarge), nil),
		"fit the contract":  returning(sideflow.Completed(json.RawMessage("{\"a\":\"\xff\"}")), nil),
	} {
		contains(t, answerOf(t, executor).GetThrown().GetMessage(), want)
	}
}

func TestAFatalFault(t *testing.T) {
	fatal := answerOf(t, returning(sideflow.Result{}, sideflow.Fatal(errors.New("no disk")))).GetFatal()
	equal(t, fatal.GetMessage(), "no disk")
	equal(t, fatal.GetCause(), nil)
	equal(t, sideflow.Fatal(nil), nil)
}

func TestProvider(t *testing.T) {
	stream := attach(t, sideflow.HostConfig{Provider: func(_ context.Context, actionType string) (sideflow.Executor, error) {
		switch actionType {
		case "known":
			return echo, nil
		case "panics":
			panic("boom")
		case "fatal":
			return nil, sideflow.Fatal(errors.New("no disk"))
		default:
			return nil, nil
		}
	}})
	equal(t, stream.ask(t, execute("1", "known", "{}")).GetExecuted() != nil, true)
	equal(t, stream.ask(t, execute("2", "panics", "{}")).GetNoExecutor().GetThrown().GetMessage(), "panic: boom")
	equal(t, stream.ask(t, execute("3", "fatal", "{}")).GetFatal().GetMessage(), "no disk")
	none := stream.ask(t, execute("4", "other", "{}")).GetNoExecutor()
	equal(t, none != nil && none.GetThrown() == nil, true)
}
