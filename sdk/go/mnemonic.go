package sideflow

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/blinklabs-io/go-bip39"
	"golang.org/x/text/unicode/norm"
)

var wordOrNumber = regexp.MustCompile(`\pL+|\p{Nd}+`)

// entropyOf reads a BIP-39 phrase as people save it: in any case, with any punctuation, and perhaps numbered.
// Its errors give positions and never words, since they end up in logs.
func entropyOf(phrase string) ([]byte, error) {
	if strings.ContainsRune(phrase, 0) {
		return nil, errors.New("the mnemonic looks like UTF-16 that was read as UTF-8; save it as UTF-8")
	}
	var words []string
	tokens := wordOrNumber.FindAllString(strings.ToLower(norm.NFKD.String(phrase)), -1)
	for _, token := range tokens {
		if !strings.ContainsFunc(token, unicode.IsDigit) {
			words = append(words, token)
		}
	}
	hasStrayNumbers := len(words) < len(tokens)
	if ordered, ok := inNumberedOrder(tokens); ok {
		words, hasStrayNumbers = ordered, false
	}
	for index, word := range words {
		if _, isListed := bip39.GetWordIndex(word); !isListed {
			return nil, fmt.Errorf("word %d of the mnemonic is not in BIP-39's English list", index+1)
		}
	}
	if hasStrayNumbers {
		return nil, errors.New("the mnemonic's numbers must go from 1 to its count of words, with one before each word")
	}
	if count := len(words); count < 12 || count > 24 || count%3 != 0 {
		return nil, fmt.Errorf("the mnemonic has %d words, and must have 12, 15, 18, 21 or 24", count)
	}
	entropy, err := bip39.EntropyFromMnemonic(strings.Join(words, " "))
	if err != nil {
		return nil, errors.New("the mnemonic's checksum is wrong: a word is mistaken or out of place")
	}
	return entropy, nil
}

// inNumberedOrder sorts the words of a numbered list, which a wallet may have shown in columns.
func inNumberedOrder(tokens []string) (words []string, ok bool) {
	if len(tokens)%2 != 0 {
		return nil, false
	}
	words = make([]string, len(tokens)/2)
	for at := 0; at < len(tokens); at += 2 {
		number, err := strconv.Atoi(tokens[at])
		word := tokens[at+1]
		if err != nil || number < 1 || number > len(words) || words[number-1] != "" || strings.ContainsFunc(word, unicode.IsDigit) {
			return nil, false
		}
		words[number-1] = word
	}
	return words, true
}
