package sideflow

import (
	"fmt"
	"reflect"
	"strings"

	pb "sideflow/gen/go/sideflow/v1"
)

// Status tells how a node ended.
type Status string

// The statuses of a [Result].
const (
	StatusCompleted Status = "COMPLETED"
	StatusFailed    Status = "FAILED"
	StatusPending   Status = "PENDING"
)

const statusPrefix = "RESULT_STATUS_"

// Result is how a node ended. A malformed one, such as the zero value, goes to the workflow's error handler.
type Result struct {
	Status Status
	// Output is nil, or anything that encodes as a JSON object. In a result that the kit hands over it is an [Object].
	Output any
}

// Completed ends the node, and merges output into the workflow's context.
func Completed(output any) Result {
	return Result{Status: StatusCompleted, Output: output}
}

// Failed lets the workflow's error handler decide what happens next.
func Failed(output any) Result {
	return Result{Status: StatusFailed, Output: output}
}

// Pending says that the work goes on elsewhere. The node stays parked until a call completes it.
func Pending(output any) Result {
	return Result{Status: StatusPending, Output: output}
}

// Proto gives the result as a request such as CompleteNode takes it. It judges nothing: whatever is wrong with the
// result is passed on for the sidecar to rule on.
func (r Result) Proto() *pb.NodeResult {
	message := &pb.NodeResult{Status: pb.ResultStatus(pb.ResultStatus_value[statusPrefix+string(r.Status)])}
	var err error
	if message.OutputJson, err = encodeOutput(r.Output); err != nil {
		message.OutputFault = errorText(err)
	}
	return message
}

func encodeOutput(output any) (string, error) {
	// Encoding would silently turn such keys into text.
	if value := reflect.Indirect(reflect.ValueOf(output)); value.Kind() == reflect.Map {
		if key := value.Type().Key(); key.Kind() != reflect.String {
			return "", fmt.Errorf("the output's keys are of type %s, and must be strings", key)
		}
	}
	return EncodeJSON(output)
}

func readResult(message *pb.NodeResult) (*Result, error) {
	if message == nil {
		return nil, nil
	}
	var output Object
	err := decodeField(message.GetOutputJson(), &output)
	result := &Result{Output: output}
	if status := message.GetStatus(); status != pb.ResultStatus_RESULT_STATUS_UNSPECIFIED {
		result.Status = Status(strings.TrimPrefix(status.String(), statusPrefix))
	}
	return result, err
}
