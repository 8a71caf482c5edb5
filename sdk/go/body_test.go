package sideflow_test

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/blake2b"

	pb "sideflow/gen/go/sideflow/v1"
	sideflow "sideflow/sdk/go"
)

type bodyVector struct {
	Name, Address, BodyCbor string
	OwnAddresses            []string
	Body                    json.RawMessage
}

var bodies = sharedVectors[struct{ Bodies, Unreadable []bodyVector }]("bodies.json")

// signBody gives what ApproveBody saw, if it was asked, and how often the key was used.
func signBody(t *testing.T, vector bodyVector, verdict error) (seen *sideflow.Body, signatures int, err error) {
	key := newRemoteKey("a")
	signer := must(sideflow.NewSigner(sideflow.SignerConfig{
		Network:      sideflow.Testnet,
		PaymentKeys:  []sideflow.SigningKey{key},
		Address:      vector.Address,
		OwnAddresses: vector.OwnAddresses,
		ApproveBody: func(_ context.Context, _ *pb.SignCallback, body *sideflow.Body) error {
			seen = body
			return verdict
		},
	}))
	_, err = signer.Sign(t.Context(), requestFor(vector.BodyCbor))
	return seen, key.calls, err
}

func requestFor(bodyHex string) *pb.SignCallback {
	body := must(hex.DecodeString(bodyHex))
	return &pb.SignCallback{BodyCbor: body, TxHash: fmt.Sprintf("%x", blake2b.Sum256(body)), Scopes: []pb.KeyScope{payment}}
}

func TestTheHookSeesWhatABodyDoes(t *testing.T) {
	quotedAmount := regexp.MustCompile(`(:\s*)"(-?\d+)"`)
	for _, vector := range bodies.Bodies {
		t.Run(vector.Name, func(t *testing.T) {
			var want sideflow.Body
			equal(t, json.Unmarshal(quotedAmount.ReplaceAll(vector.Body, []byte("$1$2")), &want), nil)
			seen, signatures, err := signBody(t, vector, nil)
			equal(t, err, nil)
			equal(t, signatures, 1)
			// An empty list may be nil.
			text := func(body *sideflow.Body) string {
				return strings.ReplaceAll(must(sideflow.EncodeJSON(body)), "[]", "null")
			}
			equal(t, text(seen), text(&want))
		})
	}
}

func TestNothingIsSignedThatTheHookRefuses(t *testing.T) {
	_, signatures, err := signBody(t, bodies.Bodies[0], sideflow.Refuse("over the limit"))
	wantError(t, err, "over the limit")
	equal(t, signatures, 0)
}

func TestAnUnreadableBodyIsRefusedWithoutAskingTheHook(t *testing.T) {
	hugeOutput := "82581d60" + strings.Repeat("33", 28) + "1b8000000000000000"
	wrapsAround := bodyVector{Name: "a sum that wraps around", BodyCbor: "a300800182" + hugeOutput + hugeOutput + "0201"}
	for _, vector := range append(bodies.Unreadable, wrapsAround) {
		t.Run(vector.Name, func(t *testing.T) {
			seen, signatures, err := signBody(t, vector, nil)
			wantError(t, err, "cannot read the body")
			_, isFinal := errors.AsType[*sideflow.RefusedError](err)
			equal(t, fmt.Sprint(seen, signatures, isFinal), "<nil> 0 true")
		})
	}
}

func TestAHookThatTakesNoBodyStillSeesEveryRequest(t *testing.T) {
	signer := must(sideflow.NewSigner(sideflow.SignerConfig{
		Network:     sideflow.Testnet,
		PaymentKeys: []sideflow.SigningKey{newRemoteKey("a")},
		Approve:     func(context.Context, *pb.SignCallback) error { return nil },
	}))
	equal(t, len(must(signer.Sign(t.Context(), requestFor("80")))), 1)
}
