package sideflow

import (
	"errors"
	"fmt"
	"strings"

	pb "sideflow/gen/go/sideflow/v1"
)

// Fatal marks a fault that no error handler should see: a stateless call fails with HOST_FATAL, and a durable
// workflow fails until an operator retries it. Fatal(nil) is nil.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return &fatalError{err}
}

type fatalError struct{ error }

func (e *fatalError) Unwrap() error { return e.error }

func isFatal(err error) bool {
	_, ok := errors.AsType[*fatalError](err)
	return ok
}

// RefusedError is how a signer, a resolver or a chain provider says no for good. Any other error from them means
// that the same request may succeed later.
type RefusedError struct {
	Reason string
}

// Refuse returns a [*RefusedError], with its reason formatted as by [fmt.Sprintf].
func Refuse(format string, args ...any) error {
	return &RefusedError{Reason: fmt.Sprintf(format, args...)}
}

func (e *RefusedError) Error() string { return e.Reason }

// PanicError is a panic in a callback, which counts as an error that the callback returned.
type PanicError struct {
	Value any
}

func (e *PanicError) Error() string { return fmt.Sprint("panic: ", e.Value) }

// Unwrap gives the panic's value, if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// RemoteError stands for an error that this process no longer has, or never had: one from another host, from before
// a restart, or from the sidecar's own evaluation of an expression.
type RemoteError struct {
	Type    string
	Message string
	Cause   error
}

func (e *RemoteError) Error() string { return e.Type + ": " + e.Message }
func (e *RemoteError) Unwrap() error { return e.Cause }

// Phase is what a workflow was doing when it failed.
type Phase string

// The phases of a [WorkflowError].
const (
	PhaseInputResolution  Phase = "INPUT_RESOLUTION"
	PhaseExecutorLookup   Phase = "EXECUTOR_LOOKUP"
	PhaseExecution        Phase = "EXECUTION"
	PhaseResultValidation Phase = "RESULT_VALIDATION"
	PhaseOutputValidation Phase = "OUTPUT_VALIDATION"
	PhaseOutputMapping    Phase = "OUTPUT_MAPPING"
	PhaseEdgeCondition    Phase = "EDGE_CONDITION"
	PhaseEdgeSelection    Phase = "EDGE_SELECTION"
	PhaseErrorHandler     Phase = "ERROR_HANDLER"
)

// WorkflowError is a failure inside a workflow. An identity that does not apply is empty.
type WorkflowError struct {
	Phase      Phase
	NodeID     string
	EdgeID     string
	Expression string
	// Field is the input, output or part of a result that was at fault.
	Field   string
	Message string
	// Cause is the error behind it, if there was one. One that this host returned lately is the very same value, so
	// [errors.Is] and [errors.As] work on it; any other is a [*RemoteError].
	Cause error
	// Suppressed is, in [PhaseErrorHandler], the error that the handler was asked about.
	Suppressed *WorkflowError
}

func (e *WorkflowError) Error() string {
	return fmt.Sprintf("%s at node %q: %s", e.Phase, e.NodeID, e.Message)
}

func (e *WorkflowError) Unwrap() error { return e.Cause }

func readWorkflowError(message *pb.WorkflowError, recent *recentErrors) *WorkflowError {
	if message == nil {
		return nil
	}
	return &WorkflowError{
		Phase:      Phase(strings.TrimPrefix(message.GetPhase().String(), "ERROR_PHASE_")),
		NodeID:     message.GetNodeId(),
		EdgeID:     message.GetEdgeId(),
		Expression: message.GetExpression(),
		Field:      message.GetField(),
		Message:    message.GetMessage(),
		Cause:      recent.revive(message.GetCause()),
		Suppressed: readWorkflowError(message.GetSuppressed(), recent),
	}
}
