package sideflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "sideflow/gen/go/sideflow/v1"
)

// paymentWait is how long one call waits before it is repeated.
const paymentWait = time.Minute

// NotPaidError tells that a payment has failed or was cancelled. It has not paid, and will not unless an operator
// resumes it.
type NotPaidError struct {
	Payment *pb.Payment
}

func (e *NotPaidError) Error() string {
	reason := cmp.Or(e.Payment.GetErrorMessage(), "it was cancelled")
	return fmt.Sprintf("sideflow: payment %s was not paid: %s", e.Payment.GetRunId(), reason)
}

// Pay queues a payment, and returns once it is paid and settled, across restarts of the sidecar. The end of ctx ends
// the wait, and does not cancel the payment.
//
// After any other error than a [NotPaidError] it may still be paid: call again with the same id, which is paid only once.
func (c *Client) Pay(ctx context.Context, request *pb.SendPaymentRequest) (*pb.Payment, error) {
	if request.GetWait() != nil {
		return nil, errors.New("sideflow: Pay waits for the payment's end; leave out Wait, and give ctx a deadline instead")
	}
	waiting := &pb.SendPaymentRequest{Wait: durationpb.New(paymentWait)}
	proto.Merge(waiting, request)
	// A request that cannot be encoded would pass for a broken connection, and be tried for ever.
	if _, err := proto.Marshal(waiting); err != nil {
		return nil, fmt.Errorf("sideflow: encoding the payment: %w", err)
	}
	var payment *pb.Payment
	err := c.keepOpen(ctx, func(heard func()) error {
		for !hasEnded(payment) {
			response, err := c.Payments.SendPayment(ctx, waiting)
			if err != nil {
				return err
			}
			heard()
			payment = response.GetPayment()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if payment.GetState() != pb.RunState_RUN_STATE_COMPLETED {
		return nil, &NotPaidError{Payment: payment}
	}
	return payment, nil
}

func hasEnded(payment *pb.Payment) bool {
	switch payment.GetState() {
	case pb.RunState_RUN_STATE_COMPLETED, pb.RunState_RUN_STATE_FAILED, pb.RunState_RUN_STATE_CANCELLED:
		return true
	default:
		return false
	}
}
