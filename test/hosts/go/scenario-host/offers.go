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
	pondering, ponderingErr := loadPonderingSigner(keyFolder)
	if err := errors.Join(plainErr, extendedErr, refusingErr, ponderingErr); err != nil {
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
			"account://plain":     plain,
			"account://extended":  extended,
			"account://refusing":  refusing,
			"account://pondering": pondering,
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

func loadPonderingSigner(folder string) (*sideflow.Signer, error) {
	key, err := sideflow.ReadKeyFile(filepath.Join(folder, "extended.skey"))
	if err != nil {
		return nil, err
	}
	return sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		PaymentKeys: []sideflow.SigningKey{watchedKey{key}},
		Approve:     ponder,
	})
}

type watchedKey struct{ sideflow.SigningKey }

func (k watchedKey) Sign(ctx context.Context, txHash []byte) ([]byte, error) {
	fmt.Println("key-used")
	return k.SigningKey.Sign(ctx, txHash)
}

func ponder(ctx context.Context, request *pb.SignCallback) error {
	fmt.Println("pondering", request.GetTxHash())
	<-ctx.Done()
	return say("withdrawn", request.GetTxHash())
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
