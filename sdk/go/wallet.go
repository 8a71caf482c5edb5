package sideflow

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha512"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// The steps of a CIP-1852 path: m/1852'/1815'/account'/role/index.
const (
	hardened    = 1 << 31
	purpose     = hardened + 1852
	coinType    = hardened + 1815
	paymentRole = 0
	stakeRole   = 2
)

// WalletKeys are the two keys behind one address of a wallet. Give them to [SignerConfig].
type WalletKeys struct {
	Payment, Stake SigningKey
}

// Derivation picks an address of a wallet. The zero value is the first address that a wallet shows.
type Derivation struct {
	// Passphrase is the mnemonic's optional second factor, and not a wallet's spending password. It is used exactly as
	// given, and any other text gives another wallet.
	Passphrase string
	// Account and Index count from 0. All addresses of an account have the same stake key.
	Account, Index uint32
}

// KeysFromMnemonic derives keys by CIP-1852 from an Icarus master key, as software wallets do. Capitals, punctuation,
// line ends and numbering make no difference. No error quotes the phrase.
func KeysFromMnemonic(phrase string, at Derivation) (*WalletKeys, error) {
	keys, err := deriveKeys(phrase, at)
	if err != nil {
		return nil, fmt.Errorf("sideflow: %w", err)
	}
	return keys, nil
}

// ReadMnemonicFile is [KeysFromMnemonic] for a text file that holds the phrase and nothing else.
func ReadMnemonicFile(path string, at Derivation) (*WalletKeys, error) {
	phrase, err := readText(path)
	if err != nil {
		// The cause alone, without the path: a caller who gave the phrase in its place would find it in the log.
		return nil, fmt.Errorf("sideflow: reading the mnemonic's file: %w", withoutPath(err))
	}
	keys, err := deriveKeys(string(phrase), at)
	if err != nil {
		return nil, fmt.Errorf("sideflow: %s: %w", path, err)
	}
	return keys, nil
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func deriveKeys(phrase string, at Derivation) (*WalletKeys, error) {
	if at.Account >= hardened || at.Index >= hardened {
		return nil, fmt.Errorf("the account is %d and the index %d; both must be below 2^31", at.Account, at.Index)
	}
	entropy, err := entropyOf(phrase)
	if err != nil {
		return nil, err
	}
	master, err := masterKey(entropy, at.Passphrase)
	if err != nil {
		return nil, err
	}
	account := master.child(purpose).child(coinType).child(hardened + at.Account)
	payment, stake := account.child(paymentRole).child(at.Index), account.child(stakeRole).child(0)
	return &WalletKeys{Payment: expandedKey(payment[:64]), Stake: expandedKey(stake[:64])}, nil
}

// treeKey is a key of BIP32-Ed25519: a scalar, a nonce key and a chain code, of 32 bytes each.
type treeKey []byte

// masterKey is that of Icarus, in CIP-3.
func masterKey(entropy []byte, passphrase string) (treeKey, error) {
	key, err := pbkdf2.Key(sha512.New, passphrase, entropy, 4096, 96)
	if err != nil {
		return nil, err
	}
	key[0] &= 0b1111_1000
	key[31] = key[31]&0b0001_1111 | 0b0100_0000
	return key, nil
}

func (k treeKey) child(index uint32) treeKey {
	keyTag, parent := byte(0), []byte(k[:64])
	if index < hardened {
		keyTag, parent = 2, expandedKey(parent).PublicKey()
	}
	mac := func(tag byte) []byte {
		hash := hmac.New(sha512.New, k[64:])
		hash.Write(binary.LittleEndian.AppendUint32(append([]byte{tag}, parent...), index))
		return hash.Sum(nil)
	}
	offsets, chainCode := mac(keyTag), mac(keyTag + 1)[32:]
	return slices.Concat(addTimes(k[:32], offsets[:28], 8), addTimes(k[32:64], offsets[32:], 1), chainCode)
}

// addTimes gives base + offset × factor. The numbers are little-endian, and the sum wraps at the length of base.
func addTimes(base, offset []byte, factor int) []byte {
	sum, carry := make([]byte, len(base)), 0
	for at := range base {
		carry += int(base[at])
		if at < len(offset) {
			carry += int(offset[at]) * factor
		}
		sum[at], carry = byte(carry), carry>>8
	}
	return sum
}
