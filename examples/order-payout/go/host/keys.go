package main

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

// loadSigner signs with FOLDER/NAME.skey.
func loadSigner(folder, name string) (*sideflow.Signer, error) {
	path := filepath.Join(folder, name+".skey")
	if err := createKeyFile(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	key, err := sideflow.ReadKeyFile(path)
	if err != nil {
		return nil, err
	}
	return sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		PaymentKeys: []sideflow.SigningKey{key},
		// The place for your own rules: return sideflow.Refuse("why"), and nothing is signed.
		Approve: func(_ context.Context, request *pb.SignCallback) error {
			fmt.Printf("The %s key signs step %s: %s\n", name, request.GetStepId(), request.GetTxHash())
			return nil
		},
	})
}

// createKeyFile does what `cardano-cli address key-gen` would. It never replaces a file.
func createKeyFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	const format = `{"type":"PaymentSigningKeyShelley_ed25519","description":"Payment Signing Key","cborHex":"5820%x"}`
	_, err = fmt.Fprintf(file, format, seed)
	return errors.Join(err, file.Close())
}
