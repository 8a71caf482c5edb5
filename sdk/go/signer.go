package sideflow

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"slices"

	"golang.org/x/crypto/blake2b"

	pb "sideflow/gen/go/sideflow/v1"
)

const keyHashBytes = 28

// SignerConfig describes one reference's keys, by what they are for.
type SignerConfig struct {
	Network Network

	// Wallet gives a payment key and a stake key, as from [KeysFromMnemonic].
	Wallet            *WalletKeys
	PaymentKeys       []SigningKey
	StakeKeys         []SigningKey
	DRepKeys          []SigningKey
	CommitteeColdKeys []SigningKey
	CommitteeHotKeys  []SigningKey
	PolicyKeys        []SigningKey

	// Address is where the funds are. The default is the base address of Wallet, or else the enterprise address of the
	// first payment key.
	Address string
	// OwnAddresses are further addresses to which a payment is no outflow.
	OwnAddresses []string
	// Script is for a minting policy or a script account.
	Script *pb.Script
	// Approve sees each request before a key does. Nothing is signed if it returns an error: [Refuse] is a final no,
	// and any other error lets the sidecar ask again. Without it, every request is signed. It should return once ctx
	// is done, as when enough others have signed.
	Approve func(ctx context.Context, request *pb.SignCallback) error
	// ApproveBody is like Approve, and is also given the body as the kit has decoded it, so it need not trust the
	// sidecar. A body that the kit cannot read is refused. If both are set, both must agree.
	ApproveBody func(ctx context.Context, request *pb.SignCallback, body *Body) error
}

// Signer is a [Resource] that signs with [SigningKey] values.
type Signer struct {
	address string
	script  *pb.Script
	keys    []scopedKey

	ownAddresses []string
	approve      func(context.Context, *pb.SignCallback) error
	approveBody  func(context.Context, *pb.SignCallback, *Body) error
}

type scopedKey struct {
	SigningKey
	scope pb.KeyScope
	hash  []byte
}

// NewSigner checks config, and works out the address.
func NewSigner(config SignerConfig) (*Signer, error) {
	if _, ok := networkIDs[config.Network]; !ok {
		return nil, fmt.Errorf("sideflow: Network is %q; give Mainnet or Testnet", config.Network)
	}
	keys, err := config.scopedKeys()
	if err != nil {
		return nil, err
	}
	if config.Address == "" {
		if config.Address, err = config.defaultAddress(); err != nil {
			return nil, fmt.Errorf("sideflow: writing the address: %w", err)
		}
	}
	return &Signer{
		address:      config.Address,
		script:       config.Script,
		keys:         keys,
		ownAddresses: append([]string{config.Address}, config.OwnAddresses...),
		approve:      config.Approve,
		approveBody:  config.ApproveBody,
	}, nil
}

// Address is empty if the signer has neither a payment key nor a given address.
func (s *Signer) Address() string {
	return s.address
}

// Describe gives the address, the script and the keys' hashes.
func (s *Signer) Describe(context.Context, string) (*pb.Resource, error) {
	resource := &pb.Resource{Address: s.address, Script: s.script}
	for _, key := range s.keys {
		resource.Keys = append(resource.Keys, &pb.ResourceKey{Scope: key.scope, KeyHash: hex.EncodeToString(key.hash)})
	}
	return resource, nil
}

// Sign signs with each key in the request's scopes. What it signs is its own hash of the bytes that the hooks see,
// never a hash that it was told.
func (s *Signer) Sign(ctx context.Context, request *pb.SignCallback) ([]*pb.Witness, error) {
	txHash := blake2b.Sum256(request.GetBodyCbor())
	if hex.EncodeToString(txHash[:]) != request.GetTxHash() {
		return nil, Refuse("the body hashes to %x, not to %s", txHash, request.GetTxHash())
	}
	keys := s.keysIn(request.GetScopes())
	if len(keys) == 0 {
		return nil, Refuse("%s has no key in %v", request.GetRef(), request.GetScopes())
	}
	if err := s.askHooks(ctx, request); err != nil {
		// A hook that gave up because it was withdrawn has not refused.
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	witnesses := make([]*pb.Witness, len(keys))
	for index, key := range keys {
		// Meanwhile others may have signed, or the run been cancelled.
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		signature, err := key.Sign(ctx, txHash[:])
		if err != nil {
			return nil, fmt.Errorf("signing with key %x: %w", key.hash, err)
		}
		witnesses[index] = &pb.Witness{PublicKey: key.PublicKey(), Signature: signature}
	}
	return witnesses, nil
}

func (s *Signer) askHooks(ctx context.Context, request *pb.SignCallback) error {
	if s.approveBody != nil {
		body, err := readBody(request.GetBodyCbor(), s.ownAddresses)
		if err != nil {
			return Refuse("the signer cannot read the body: %v", err)
		}
		if err := s.approveBody(ctx, request, body); err != nil {
			return err
		}
	}
	if s.approve != nil {
		return s.approve(ctx, request)
	}
	return nil
}

// keysIn gives a key once, even if it serves several of the scopes.
func (s *Signer) keysIn(scopes []pb.KeyScope) []scopedKey {
	var keys []scopedKey
	for _, key := range s.keys {
		isSame := func(other scopedKey) bool { return slices.Equal(other.hash, key.hash) }
		if slices.Contains(scopes, key.scope) && !slices.ContainsFunc(keys, isSame) {
			keys = append(keys, key)
		}
	}
	return keys
}

// defaultAddress needs the keys to have been checked.
func (c SignerConfig) defaultAddress() (string, error) {
	switch {
	case c.Wallet != nil:
		return keyAddress(baseKind, c.Network, keyHash(c.Wallet.Payment.PublicKey()), keyHash(c.Wallet.Stake.PublicKey()))
	case len(c.PaymentKeys) > 0:
		return keyAddress(enterpriseKind, c.Network, keyHash(c.PaymentKeys[0].PublicKey()))
	default:
		return "", nil
	}
}

func (c SignerConfig) scopedKeys() ([]scopedKey, error) {
	var walletPayment, walletStake []SigningKey
	if c.Wallet != nil {
		walletPayment, walletStake = []SigningKey{c.Wallet.Payment}, []SigningKey{c.Wallet.Stake}
	}
	groups := []struct {
		field string
		scope pb.KeyScope
		keys  []SigningKey
	}{
		{"Wallet.Payment", pb.KeyScope_KEY_SCOPE_PAYMENT, walletPayment},
		{"Wallet.Stake", pb.KeyScope_KEY_SCOPE_STAKE, walletStake},
		{"PaymentKeys", pb.KeyScope_KEY_SCOPE_PAYMENT, c.PaymentKeys},
		{"StakeKeys", pb.KeyScope_KEY_SCOPE_STAKE, c.StakeKeys},
		{"DRepKeys", pb.KeyScope_KEY_SCOPE_DREP, c.DRepKeys},
		{"CommitteeColdKeys", pb.KeyScope_KEY_SCOPE_COMMITTEE_COLD, c.CommitteeColdKeys},
		{"CommitteeHotKeys", pb.KeyScope_KEY_SCOPE_COMMITTEE_HOT, c.CommitteeHotKeys},
		{"PolicyKeys", pb.KeyScope_KEY_SCOPE_POLICY, c.PolicyKeys},
	}
	var keys []scopedKey
	for _, group := range groups {
		for index, key := range group.keys {
			if isNil(key) || len(key.PublicKey()) != ed25519.PublicKeySize {
				return nil, fmt.Errorf("sideflow: %s[%d] needs a public key of 32 bytes", group.field, index)
			}
			keys = append(keys, scopedKey{SigningKey: key, scope: group.scope, hash: keyHash(key.PublicKey())})
		}
	}
	return keys, nil
}

func keyHash(public ed25519.PublicKey) []byte {
	// It fails only on a size over 64 bytes.
	hash, _ := blake2b.New(keyHashBytes, nil)
	hash.Write(public)
	return hash.Sum(nil)
}
