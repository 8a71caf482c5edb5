package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

func newHost(client *sideflow.Client, keyFolder string, chain sideflow.ChainProvider) (*sideflow.Host, error) {
	plain, plainErr := loadSigner(keyFolder, "plain.skey", approve)
	extended, extendedErr := loadSigner(keyFolder, "extended.skey", approve)
	refusing, refusingErr := loadSigner(keyFolder, "plain.skey", refuse)
	if err := errors.Join(plainErr, extendedErr, refusingErr); err != nil {
		return nil, err
	}
	return sideflow.NewHost(client, sideflow.HostConfig{
		Name:          "go",
		MaxConcurrent: 4,
		Executors:     executors,
		Provider:      provide,
		ErrorHandlers: errorHandlers,
		Listeners:     []sideflow.Listener{throwingListener, printingListener},
		Resources: map[string]sideflow.Resource{
			"account://plain":    plain,
			"account://extended": extended,
			"account://refusing": refusing,
		},
		Secrets: map[string]sideflow.Resolver{
			"secret://*": func(_ context.Context, ref string) (string, error) {
				fmt.Println("resolving", ref)
				secret, err := os.ReadFile(filepath.Join(keyFolder, "secret.txt"))
				return string(secret), err
			},
		},
		Chain: chain,
	})
}

func loadSigner(folder, file string, hook func(context.Context, *pb.SignCallback) error) (*sideflow.Signer, error) {
	key, err := sideflow.ReadKeyFile(filepath.Join(folder, file))
	if err != nil {
		return nil, err
	}
	return sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		PaymentKeys: []sideflow.SigningKey{key},
		Approve:     hook,
	})
}

func approve(_ context.Context, request *pb.SignCallback) error {
	return say("signing", request.GetRunId(), request.GetStepId(), request.GetTxHash())
}

func refuse(context.Context, *pb.SignCallback) error {
	return sideflow.Refuse("over the limit")
}

func say(words ...any) error {
	_, err := fmt.Println(words...)
	return err
}
