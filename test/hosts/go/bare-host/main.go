// Command bare-host attaches with nothing but generated code and grpc-go's defaults, and completes every action.
package main

import (
	"context"
	"log"
	"os"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "sideflow/gen/go/sideflow/v1"
)

func main() {
	log.Fatal(serve(os.Args[1]))
}

func serve(address string) error {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	stream, err := pb.NewHostServiceClient(conn).Attach(context.Background())
	if err != nil {
		return err
	}
	if err := stream.Send(&pb.AttachRequest{Hello: &pb.Hello{ActionTypes: []string{"greet"}}}); err != nil {
		return err
	}
	result := &pb.NodeResult{Status: pb.ResultStatus_RESULT_STATUS_COMPLETED, OutputJson: `{"greeting":"Hello"}`}
	executed := &pb.Answer_Executed{Executed: &pb.Executed{Result: result}}
	for {
		response, err := stream.Recv()
		if err != nil {
			return err
		}
		for _, callback := range response.GetCallbacks() {
			answer := &pb.Answer{CallbackId: callback.GetId(), Outcome: executed}
			if err := stream.Send(&pb.AttachRequest{Answers: []*pb.Answer{answer}}); err != nil {
				return err
			}
		}
	}
}
