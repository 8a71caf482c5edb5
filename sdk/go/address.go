package sideflow

import (
	"errors"
	"slices"

	"github.com/btcsuite/btcd/btcutil/base58"
	"github.com/btcsuite/btcd/btcutil/bech32"
)

// Network decides how an address is written.
type Network string

// Testnet covers preprod, preview and the devnet.
const (
	Mainnet Network = "mainnet"
	Testnet Network = "testnet"
)

var networkIDs = map[Network]byte{Testnet: 0, Mainnet: 1}

// An address's first byte holds its kind and its network, in four bits each (CIP-19). Each kind that is named here has
// a key as its first credential, and is followed by one with a script in that place.
const (
	baseKind       = 0
	enterpriseKind = 6
	byronKind      = 8
	rewardKind     = 14
)

// maxAddressBytes is far more than any real address has. Writing one takes time by the square of its length.
const maxAddressBytes = 256

func keyAddress(kind byte, network Network, keyHashes ...[]byte) (string, error) {
	return paymentAddress(append([]byte{kind<<4 | networkIDs[network]}, slices.Concat(keyHashes...)...))
}

func paymentAddress(address []byte) (string, error) {
	switch {
	case len(address) <= keyHashBytes || len(address) > maxAddressBytes || address[0]>>4 > byronKind:
		return "", errors.New("an output does not have a payment address")
	case address[0]>>4 == byronKind:
		return base58.Encode(address), nil
	default:
		return shelleyAddress("addr", address)
	}
}

func rewardAddress(address []byte) (string, error) {
	if len(address) != 1+keyHashBytes || address[0]>>4 < rewardKind {
		return "", errors.New("a withdrawal does not have a stake address")
	}
	return shelleyAddress("stake", address)
}

func shelleyAddress(prefix string, address []byte) (string, error) {
	if address[0]&0x0f != networkIDs[Mainnet] {
		prefix += "_test"
	}
	return bech32.EncodeFromBase256(prefix, address)
}

// isAtScript takes a payment address.
func isAtScript(address []byte) bool {
	return address[0]>>4&1 == 1
}
