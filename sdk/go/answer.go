package sideflow

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	pb "sideflow/gen/go/sideflow/v1"
)

// framingBytes is room for the tag and length that a message puts before an answer.
const framingBytes = 8

// sendable gives an answer its id and measures it. One that cannot be sent would break the stream for all the others,
// so it becomes an error that says why.
func sendable(callbackID string, answer *pb.Answer) (_ *pb.Answer, sizeBytes int) {
	answer.CallbackId = callbackID
	encoded, err := proto.Marshal(answer)
	sizeBytes = len(encoded) + framingBytes
	switch {
	case err != nil:
		return sendable(callbackID, kitFailure("MalformedAnswer", "the answer does not fit the contract: %v", err))
	case sizeBytes > MaxMessageBytes:
		const format = "the answer has %d bytes, and a message may have at most %d (16 MiB)"
		return sendable(callbackID, kitFailure("AnswerTooLarge", format, sizeBytes, MaxMessageBytes))
	default:
		return answer, sizeBytes
	}
}

// kitFailure answers in place of the application's code.
func kitFailure(kind, format string, args ...any) *pb.Answer {
	return &pb.Answer{Outcome: &pb.Answer_Thrown{Thrown: &pb.Thrown{Type: kind, Message: fmt.Sprintf(format, args...)}}}
}
