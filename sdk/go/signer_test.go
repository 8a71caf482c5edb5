package sideflow_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

//go:embed testdata/vectors.json
var vectorsJSON string

type keyFile struct {
	Type    string `json:"type"`
	CborHex string `json:"cborHex"`
}

var vectors = func() (vectors struct {
	Body, TxHash string
	Keys         []struct {
		Name, PublicKey, KeyHash, Signature string
		KeyFile                             keyFile
		Addresses                           map[sideflow.Network]string
	}
}) {
	err := sideflow.DecodeJSON(vectorsJSON, &vectors)
	return must(vectors, err)
}()

func readKey(t *testing.T, content any) (sideflow.SigningKey, error) {
	path := filepath.Join(t.TempDir(), "payment.skey")
	equal(t, os.WriteFile(path, must(json.Marshal(content)), 0o600), nil)
	return sideflow.ReadKeyFile(path)
}

func signRequest(scopes ...pb.KeyScope) *pb.SignCallback {
	return &pb.SignCallback{BodyCbor: must(hex.DecodeString(vectors.Body)), TxHash: vectors.TxHash, Scopes: scopes}
}

const payment, stake = pb.KeyScope_KEY_SCOPE_PAYMENT, pb.KeyScope_KEY_SCOPE_STAKE

func TestKeyFileMayHaveAByteOrderMark(t *testing.T) {
	vector := vectors.Keys[0]
	for _, saved := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		path := filepath.Join(t.TempDir(), "payment.skey")
		equal(t, os.WriteFile(path, must(saved.NewEncoder().Bytes(must(json.Marshal(vector.KeyFile)))), 0o600), nil)
		equal(t, hex.EncodeToString(must(sideflow.ReadKeyFile(path)).PublicKey()), vector.PublicKey)
	}
}

func TestKeyFilesAgreeWithCSL(t *testing.T) {
	for _, vector := range vectors.Keys {
		for _, network := range []sideflow.Network{sideflow.Mainnet, sideflow.Testnet} {
			t.Run(vector.Name+" "+string(network), func(t *testing.T) {
				keys := []sideflow.SigningKey{must(readKey(t, vector.KeyFile))}
				signer := must(sideflow.NewSigner(sideflow.SignerConfig{Network: network, PaymentKeys: keys}))
				described := must(signer.Describe(t.Context(), ""))
				equal(t, described.GetAddress(), vector.Addresses[network])
				equal(t, described.GetKeys()[0].GetKeyHash(), vector.KeyHash)
				witness := must(signer.Sign(t.Context(), signRequest(payment)))[0]
				equal(t, hex.EncodeToString(witness.GetPublicKey()), vector.PublicKey)
				equal(t, hex.EncodeToString(witness.GetSignature()), vector.Signature)
			})
		}
	}
}

func TestBadKeyFilesAreRefusedWithoutQuotingThem(t *testing.T) {
	plain, extended := vectors.Keys[0].KeyFile, vectors.Keys[1].KeyFile
	for want, content := range map[string]any{
		"not a cardano-cli key file":  plain.CborHex,
		"give an Ed25519 signing key": keyFile{"PaymentVerificationKeyShelley_ed25519", plain.CborHex},
		"has 32 bytes":                keyFile{plain.Type, plain.CborHex[4:]},
		"has 128 bytes":               keyFile{extended.Type, plain.CborHex},
		"does not belong":             keyFile{extended.Type, strings.Replace(extended.CborHex, vectors.Keys[1].PublicKey, vectors.Keys[0].PublicKey, 1)},
	} {
		_, err := readKey(t, content)
		wantError(t, err, want)
		wantError(t, err, "payment.skey")
		equal(t, strings.Contains(err.Error(), plain.CborHex[4:12]), false)
	}
}

func TestOnlyEd25519SignersAreAdapted(t *testing.T) {
	_, err := sideflow.KeyFromSigner(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)))
	wantError(t, err, "must be Ed25519")
}

// remoteKey stands for a KMS.
type remoteKey struct {
	public ed25519.PublicKey
	calls  int
}

func newRemoteKey(fill string) *remoteKey {
	return &remoteKey{public: []byte(strings.Repeat(fill, ed25519.PublicKeySize))}
}

func (k *remoteKey) PublicKey() ed25519.PublicKey { return k.public }

func (k *remoteKey) Sign(context.Context, []byte) ([]byte, error) {
	k.calls++
	return make([]byte, ed25519.SignatureSize), nil
}

func TestEachKeyInTheScopesSignsOnce(t *testing.T) {
	shared, staking, voting := newRemoteKey("a"), newRemoteKey("b"), newRemoteKey("c")
	signer := must(sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		Address:     "given",
		PaymentKeys: []sideflow.SigningKey{shared},
		StakeKeys:   []sideflow.SigningKey{shared, staking},
		DRepKeys:    []sideflow.SigningKey{voting},
	}))
	equal(t, signer.Address(), "given")
	equal(t, len(must(signer.Sign(t.Context(), signRequest(payment, stake)))), 2)
	equal(t, fmt.Sprint(shared.calls, staking.calls, voting.calls), "1 1 0")
}

func TestNothingIsSignedUnlessAllIsWell(t *testing.T) {
	key := newRemoteKey("a")
	signer := must(sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		PaymentKeys: []sideflow.SigningKey{key},
		Approve: func(_ context.Context, request *pb.SignCallback) error {
			return map[string]error{"refused": sideflow.Refuse("too much"), "down": errors.New("no database")}[request.GetStepId()]
		},
	}))
	stream := attach(t, sideflow.HostConfig{Resources: map[string]sideflow.Resource{"*": signer}})
	sign := func(change func(*pb.SignCallback)) *pb.Answer {
		request := signRequest(payment)
		change(request)
		return stream.ask(t, &pb.Callback{Id: "1", Request: &pb.Callback_Sign{Sign: request}})
	}
	contains(t, sign(func(r *pb.SignCallback) { r.BodyCbor[9]++ }).GetDeclined().GetRefused(), "the body hashes to")
	contains(t, sign(func(r *pb.SignCallback) { r.Scopes[0] = stake }).GetDeclined().GetRefused(), "has no key in")
	equal(t, sign(func(r *pb.SignCallback) { r.StepId = "refused" }).GetDeclined().GetRefused(), "too much")
	equal(t, sign(func(r *pb.SignCallback) { r.StepId = "down" }).GetThrown().GetMessage(), "no database")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, stepID := range []string{"approved", "refused"} {
		request := signRequest(payment)
		request.StepId = stepID
		_, err := signer.Sign(cancelled, request)
		equal(t, err, context.Canceled)
	}
	equal(t, key.calls, 0)
}

func TestBadSignerConfigsAreRefused(t *testing.T) {
	for want, config := range map[string]sideflow.SignerConfig{
		`Network is ""`:        {},
		"StakeKeys[0] needs":   {Network: sideflow.Mainnet, StakeKeys: []sideflow.SigningKey{nil}},
		"PaymentKeys[0] needs": {Network: sideflow.Mainnet, PaymentKeys: []sideflow.SigningKey{newRemoteKey("ab")}},
	} {
		_, err := sideflow.NewSigner(config)
		wantError(t, err, want)
	}
}
