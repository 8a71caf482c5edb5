package sideflow

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Object is a JSON object as the kit decodes it. Every number in it is a [json.Number], so integers of any size
// survive, and 2.0 stays distinct from 2.
type Object map[string]any

// Decode fills target, usually a pointer to a struct, by the rules of [DecodeJSON].
func (o Object) Decode(target any) error {
	text, err := EncodeJSON(o)
	if err != nil {
		return err
	}
	return DecodeJSON(text, target)
}

// DecodeJSON reads a field such as InstanceJson. It differs from [json.Unmarshal] in one way: where the target
// names no type, a number becomes a [json.Number] and is never rounded.
func DecodeJSON(text string, target any) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(target); err != nil {
		return fmt.Errorf("sideflow: decoding JSON: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("sideflow: decoding JSON: there is more text after the value")
	}
	return nil
}

// EncodeJSON writes a field such as ContextJson. As always in Go, float64(2) is written as the integer 2; where the
// difference matters, give json.Number("2.0").
func EncodeJSON(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	// An escape takes six bytes of a message's limit.
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", fmt.Errorf("sideflow: encoding JSON: %w", err)
	}
	return strings.TrimSuffix(text.String(), "\n"), nil
}

// decodeField leaves target alone if the callback did not set the field.
func decodeField(text string, target any) error {
	if text == "" {
		return nil
	}
	return DecodeJSON(text, target)
}
