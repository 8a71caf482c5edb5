package sideflow_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	sideflow "sideflow/sdk/go"
)

// sharedVectors reads a file that every kit's tests read.
func sharedVectors[Vectors any](name string) (vectors Vectors) {
	err := sideflow.DecodeJSON(string(must(os.ReadFile("../../test/sdk/vectors/"+name))), &vectors)
	return must(vectors, err)
}

var mnemonics = sharedVectors[struct {
	SignedHash string
	Keys       []struct {
		sideflow.Derivation
		Phrase, MainnetAddress, TestnetAddress string
		PaymentPublicKey, PaymentSignature     string
		StakePublicKey, StakeSignature         string
	}
	Spellings, Refused []struct{ Name, Text, Error string }
}]("mnemonics.json")

func paymentKeyOf(keys *sideflow.WalletKeys, err error) string {
	return hex.EncodeToString(must(keys, err).Payment.PublicKey())
}

func TestMnemonicsGiveTheKeysAndAddressesOfTheVectors(t *testing.T) {
	for _, vector := range mnemonics.Keys {
		keys := must(sideflow.KeysFromMnemonic(vector.Phrase, vector.Derivation))
		witness := func(key sideflow.SigningKey) string {
			signature := must(key.Sign(t.Context(), must(hex.DecodeString(mnemonics.SignedHash))))
			return hex.EncodeToString(key.PublicKey()) + hex.EncodeToString(signature)
		}
		equal(t, witness(keys.Payment), vector.PaymentPublicKey+vector.PaymentSignature)
		equal(t, witness(keys.Stake), vector.StakePublicKey+vector.StakeSignature)
		for network, address := range map[sideflow.Network]string{sideflow.Mainnet: vector.MainnetAddress, sideflow.Testnet: vector.TestnetAddress} {
			signer := must(sideflow.NewSigner(sideflow.SignerConfig{Network: network, Wallet: keys}))
			equal(t, signer.Address(), address)
			equal(t, hex.EncodeToString(must(signer.Sign(t.Context(), signRequest(stake)))[0].GetPublicKey()), vector.StakePublicKey)
		}
	}
}

func TestAPhraseMayBeSavedInManyWays(t *testing.T) {
	first := mnemonics.Keys[0]
	for _, spelling := range mnemonics.Spellings {
		t.Run(spelling.Name, func(t *testing.T) {
			equal(t, paymentKeyOf(sideflow.KeysFromMnemonic(spelling.Text, sideflow.Derivation{})), first.PaymentPublicKey)
		})
	}
	for _, saved := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		path := filepath.Join(t.TempDir(), "phrase.txt")
		equal(t, os.WriteFile(path, must(saved.NewEncoder().Bytes([]byte(first.Phrase+"\r\n"))), 0o600), nil)
		equal(t, paymentKeyOf(sideflow.ReadMnemonicFile(path, sideflow.Derivation{})), first.PaymentPublicKey)
	}
}

func TestBadPhrasesAreRefusedWithoutQuotingThem(t *testing.T) {
	phrase := mnemonics.Keys[0].Phrase
	check := func(t *testing.T, err error, want string) {
		// Go's messages begin in lower case.
		wantError(t, err, strings.Replace(want, "Word", "word", 1))
		for _, word := range append(strings.Fields(phrase), "penalti", "sope", "wall") {
			equal(t, strings.Contains(err.Error(), word), false)
		}
	}
	for _, refused := range mnemonics.Refused {
		t.Run(refused.Name, func(t *testing.T) {
			_, err := sideflow.KeysFromMnemonic(refused.Text, sideflow.Derivation{})
			check(t, err, refused.Error)
		})
	}
	_, err := sideflow.ReadMnemonicFile(phrase, sideflow.Derivation{})
	check(t, err, "no such file")
	_, err = sideflow.KeysFromMnemonic(phrase, sideflow.Derivation{Index: 1 << 31})
	check(t, err, "below 2^31")
}
