package sideflow_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func startPaying(ctx context.Context, t *testing.T) (*fakeSidecar, <-chan error) {
	sidecar, ended := startSidecar(t), make(chan error, 1)
	client := sidecar.connect(t)
	go func() {
		_, err := client.Pay(ctx, &pb.SendPaymentRequest{Item: &pb.PayoutItem{Id: "refund"}})
		ended <- err
	}()
	return sidecar, ended
}

func (s *fakeSidecar) nextPayment(t *testing.T) *call {
	t.Helper()
	request := &pb.SendPaymentRequest{}
	opened := s.next(t, request)
	equal(t, request.GetItem().GetId(), "refund")
	equal(t, request.GetWait().AsDuration(), time.Minute)
	return opened
}

func (c *call) tell(t *testing.T, state pb.RunState) {
	t.Helper()
	equal(t, c.SendMsg(&pb.SendPaymentResponse{Payment: &pb.Payment{State: state}}), nil)
	c.end <- nil
}

func TestPayRepeatsItsRequestUntilItIsPaid(t *testing.T) {
	sidecar, ended := startPaying(t.Context(), t)
	sidecar.nextPayment(t).end <- errRestarts
	sidecar.nextPayment(t).tell(t, pb.RunState_RUN_STATE_RUNNING)
	sidecar.nextPayment(t).tell(t, pb.RunState_RUN_STATE_COMPLETED)
	equal(t, receive(t, ended), nil)
}

func TestAPaymentThatEndsUnpaidIsAnError(t *testing.T) {
	for _, state := range []pb.RunState{pb.RunState_RUN_STATE_FAILED, pb.RunState_RUN_STATE_CANCELLED} {
		sidecar, ended := startPaying(t.Context(), t)
		sidecar.nextPayment(t).tell(t, state)
		notPaid := &sideflow.NotPaidError{}
		equal(t, errors.As(receive(t, ended), &notPaid), true)
		equal(t, notPaid.Payment.GetState(), state)
	}
}

func TestPayDoesNotRepeatWhatIsRefusedOrCannotBeSent(t *testing.T) {
	sidecar, ended := startPaying(t.Context(), t)
	sidecar.nextPayment(t).end <- refusal(codes.AlreadyExists, "PAYMENT_CONFLICT")
	equal(t, sideflow.ErrorDetail(receive(t, ended)).GetCode(), "PAYMENT_CONFLICT")

	_, err := sidecar.connect(t).Pay(t.Context(), &pb.SendPaymentRequest{FromRef: "\xff"})
	wantError(t, err, "encoding the payment")
	_, err = sidecar.connect(t).Pay(t.Context(), &pb.SendPaymentRequest{Wait: durationpb.New(time.Second)})
	wantError(t, err, "leave out Wait")
}

func TestPayEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sidecar, ended := startPaying(ctx, t)
	sidecar.nextPayment(t)
	cancel()
	equal(t, receive(t, ended), context.Canceled)
}
