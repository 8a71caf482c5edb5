package sideflow

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"filippo.io/edwards25519"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SigningKey is an Ed25519 key, wherever it is kept: a file, a KMS, a hardware module.
type SigningKey interface {
	PublicKey() ed25519.PublicKey
	// Sign gives the 64-byte signature on a transaction's 32-byte hash, which is the whole message.
	Sign(ctx context.Context, txHash []byte) ([]byte, error)
}

// closedKey holds its secret in a closure, where printing the key cannot reach it.
type closedKey struct {
	public ed25519.PublicKey
	sign   func(txHash []byte) ([]byte, error)
}

func (k *closedKey) PublicKey() ed25519.PublicKey                          { return k.public }
func (k *closedKey) Sign(_ context.Context, txHash []byte) ([]byte, error) { return k.sign(txHash) }

// KeyFromSigner adapts an [ed25519.PrivateKey], or a KMS client that is a [crypto.Signer].
func KeyFromSigner(signer crypto.Signer) (SigningKey, error) {
	public, ok := signer.Public().(ed25519.PublicKey)
	if !ok {
		return nil, fmt.Errorf("sideflow: the signer's public key is a %T, and must be Ed25519", signer.Public())
	}
	sign := func(txHash []byte) ([]byte, error) { return signer.Sign(rand.Reader, txHash, crypto.Hash(0)) }
	return &closedKey{public: public, sign: sign}, nil
}

// A verification key is as long as a plain signing key, so only the type tells them apart.
var signingKeyType = regexp.MustCompile(`SigningKey(Shelley)?_ed25519(_bip32)?$`)

// ReadKeyFile reads a signing key, plain or extended, as cardano-cli writes it. No error quotes the key.
func ReadKeyFile(path string) (SigningKey, error) {
	content, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("sideflow: reading a key: %w", err)
	}
	key, err := parseKey(content)
	if err != nil {
		return nil, fmt.Errorf("sideflow: %s: %w", path, err)
	}
	return key, nil
}

// readText gives UTF-8. Windows tools put a byte order mark before the text, and may write it as UTF-16.
func readText(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text, err
}

func parseKey(text []byte) (SigningKey, error) {
	var envelope struct {
		Type    string `json:"type"`
		CborHex string `json:"cborHex"`
	}
	// The parser's own message could quote the file.
	if json.Unmarshal(text, &envelope) != nil || envelope.Type == "" {
		return nil, errors.New(`not a cardano-cli key file, which is JSON with a "type" and a "cborHex"`)
	}
	if !signingKeyType.MatchString(envelope.Type) {
		return nil, fmt.Errorf("it holds a %s; give an Ed25519 signing key (.skey)", envelope.Type)
	}
	sizeBytes, load := ed25519.SeedSize, plainKey
	if strings.HasSuffix(envelope.Type, "_bip32") {
		sizeBytes, load = 128, extendedKey
	}
	// 0x58 and a length begin a CBOR byte string.
	keyHex, hasHeader := strings.CutPrefix(envelope.CborHex, fmt.Sprintf("58%02x", sizeBytes))
	secret, err := hex.DecodeString(keyHex)
	if !hasHeader || err != nil || len(secret) != sizeBytes {
		return nil, fmt.Errorf("the file is damaged: a %s has %d bytes in its cborHex", envelope.Type, sizeBytes)
	}
	return load(secret)
}

func plainKey(seed []byte) (SigningKey, error) {
	return KeyFromSigner(ed25519.NewKeyFromSeed(seed))
}

// extendedKey takes an expanded key, and then the public key and a chain code of 32 bytes each.
func extendedKey(secret []byte) (SigningKey, error) {
	key := expandedKey(secret[:64])
	if !slices.Equal([]byte(key.PublicKey()), secret[64:96]) {
		return nil, errors.New("the file is damaged: its public key does not belong to its secret key")
	}
	return key, nil
}

// expandedKey takes a scalar and a nonce key, of 32 bytes each. A derived key has no seed, so crypto/ed25519 cannot
// load it. This is RFC 8032 from the point where the seed has been expanded.
func expandedKey(secret []byte) SigningKey {
	scalar, nonceKey := reduce([64]byte(slices.Concat(secret[:32], make([]byte, 32)))), secret[32:64]
	public := timesBase(scalar)
	sign := func(txHash []byte) ([]byte, error) {
		nonce := reduce(sha512.Sum512(slices.Concat(nonceKey, txHash)))
		commitment := timesBase(nonce)
		challenge := reduce(sha512.Sum512(slices.Concat(commitment, public, txHash)))
		return slices.Concat(commitment, edwards25519.NewScalar().MultiplyAdd(challenge, scalar, nonce).Bytes()), nil
	}
	// The caller gets a copy: signing one message under two public keys would give the scalar away.
	return &closedKey{public: slices.Clone(public), sign: sign}
}

func reduce(littleEndian [64]byte) *edwards25519.Scalar {
	// It fails only on another length.
	scalar, _ := edwards25519.NewScalar().SetUniformBytes(littleEndian[:])
	return scalar
}

func timesBase(scalar *edwards25519.Scalar) []byte {
	return new(edwards25519.Point).ScalarBaseMult(scalar).Bytes()
}
