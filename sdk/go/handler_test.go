package sideflow_test

import (
	"context"
	"errors"
	"testing"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

type nodeErrorsOnly struct {
	sideflow.DefaultErrorHandler
	got *error
}

func (h nodeErrorsOnly) HandleNodeError(
	_ context.Context, _ sideflow.Instance, _ sideflow.Node, _ *sideflow.Result, err error,
) (sideflow.Resolution, error) {
	*h.got = err
	return sideflow.Retry(), nil
}

func TestWhatALegacyHandlerGets(t *testing.T) {
	cause, wholeError := errors.New("cause"), errors.New("the workflow error itself")
	completed, failed := new(sideflow.Completed(nil)), new(sideflow.Failed(nil))
	for _, row := range []struct {
		phase       sideflow.Phase
		result      *sideflow.Result
		cause, want error
	}{
		{sideflow.PhaseInputResolution, nil, cause, wholeError},
		{sideflow.PhaseExecutorLookup, nil, cause, wholeError},
		{sideflow.PhaseExecution, nil, cause, cause},
		{sideflow.PhaseExecution, failed, nil, nil},
		{sideflow.PhaseExecution, nil, nil, wholeError},
		{sideflow.PhaseResultValidation, failed, nil, wholeError},
		{sideflow.PhaseOutputValidation, completed, nil, wholeError},
		{sideflow.PhaseOutputMapping, completed, cause, cause},
		{sideflow.PhaseEdgeCondition, nil, cause, cause},
	} {
		t.Run(string(row.phase), func(t *testing.T) {
			var got error
			failure := sideflow.Failure{Result: row.result, Err: &sideflow.WorkflowError{Phase: row.phase, Cause: row.cause}}
			equal(t, must(sideflow.AdaptLegacy(nodeErrorsOnly{got: &got})(t.Context(), failure)), sideflow.Retry())
			if row.want == wholeError {
				row.want = failure.Err
			}
			equal(t, got, row.want)
		})
	}
}

func TestAMissingEdgeGoesToTheOtherLegacyMethod(t *testing.T) {
	failure := sideflow.Failure{Err: &sideflow.WorkflowError{Phase: sideflow.PhaseEdgeSelection}}
	equal(t, must(sideflow.AdaptLegacy(nodeErrorsOnly{got: new(error)})(t.Context(), failure)), sideflow.Fail())
}

func TestAHandlerGetsTheVeryErrorWhileItIsRecent(t *testing.T) {
	original, failures := errors.New("declined"), make(chan sideflow.Failure, 1)
	config := executorOf(returning(sideflow.Result{}, original))
	config.ErrorHandlers = map[string]sideflow.ErrorHandler{
		"mine": func(_ context.Context, failure sideflow.Failure) (sideflow.Resolution, error) {
			failures <- failure
			return sideflow.Retry(), nil
		},
	}
	stream := attach(t, config)
	handleError := &pb.Callback{Id: "2", Request: &pb.Callback_HandleError{HandleError: &pb.HandleErrorCallback{
		Handler:      "mine",
		InstanceJson: `{"id":"run"}`,
		Attempt:      2,
		Error:        &pb.WorkflowError{Cause: stream.ask(t, execute("1", "work", "")).GetThrown()},
	}}}

	resolution := stream.ask(t, handleError).GetHandled().GetResolution()
	equal(t, resolution.GetAction(), pb.ResolutionAction_RESOLUTION_ACTION_RETRY)
	equal(t, resolution.TargetNodeId, nil)
	failure := receive(t, failures)
	equal(t, errors.Is(failure.Err, original), true)
	equal(t, failure.Instance.ID, "run")
	equal(t, failure.Attempt, 2)

	for range 1024 {
		stream.ask(t, execute("3", "work", ""))
	}
	stream.ask(t, handleError)
	remote, _ := errors.AsType[*sideflow.RemoteError](receive(t, failures).Err)
	wantError(t, remote, "*errors.errorString: declined")
}
