package sideflow

import (
	"encoding/hex"
	"errors"

	"github.com/fxamacker/cbor/v2"
)

// The types here have the shapes of Conway's CDDL. A field that they lack makes a body unreadable, since it might move
// money, and so does a repeated key, which the ledger might read in another way.
var strictCBOR, _ = cbor.DecOptions{
	DupMapKey:         cbor.DupMapKeyEnforcedAPF,
	ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
}.DecMode()

// The first three bits of an item give its type.
const cborArray, cborMap = 4, 5

type bodyCBOR struct {
	Inputs           []inputCBOR                             `cbor:"0,keyasint"`
	Outputs          []outputCBOR                            `cbor:"1,keyasint"`
	Fee              *uint64                                 `cbor:"2,keyasint"`
	ValidToSlot      *uint64                                 `cbor:"3,keyasint"`
	Certificates     [][]cbor.RawMessage                     `cbor:"4,keyasint"`
	Withdrawals      map[cbor.ByteString]uint64              `cbor:"5,keyasint"`
	Mint             assetsCBOR[int64]                       `cbor:"9,keyasint"`
	CollateralInputs []inputCBOR                             `cbor:"13,keyasint"`
	CollateralReturn *outputCBOR                             `cbor:"16,keyasint"`
	TotalCollateral  *uint64                                 `cbor:"17,keyasint"`
	Votes            map[keyCBOR]map[keyCBOR]cbor.RawMessage `cbor:"19,keyasint"`
	Proposals        []proposalCBOR                          `cbor:"20,keyasint"`
	Donation         uint64                                  `cbor:"22,keyasint"`

	// These move nothing.
	AuxiliaryDataHash cbor.RawMessage `cbor:"7,keyasint"`
	ValidFromSlot     cbor.RawMessage `cbor:"8,keyasint"`
	ScriptDataHash    cbor.RawMessage `cbor:"11,keyasint"`
	RequiredSigners   cbor.RawMessage `cbor:"14,keyasint"`
	NetworkID         cbor.RawMessage `cbor:"15,keyasint"`
	ReferenceInputs   cbor.RawMessage `cbor:"18,keyasint"`
	TreasuryValue     cbor.RawMessage `cbor:"21,keyasint"`
}

type inputCBOR struct {
	_      struct{} `cbor:",toarray"`
	TxHash []byte
	Index  uint64
}

type proposalCBOR struct {
	_                             struct{} `cbor:",toarray"`
	Deposit                       uint64
	RewardAccount, Action, Anchor cbor.RawMessage
}

// assetsCBOR holds quantities by policy id and asset name.
type assetsCBOR[Quantity any] map[cbor.ByteString]map[cbor.ByteString]Quantity

func (a assetsCBOR[Quantity]) byUnit() map[string]Quantity {
	quantities := map[string]Quantity{}
	for policyID, byName := range a {
		for name, quantity := range byName {
			quantities[hex.EncodeToString([]byte(policyID+name))] = quantity
		}
	}
	return quantities
}

// keyCBOR keeps a map's key encoded, as Go has no maps whose keys are lists.
type keyCBOR string

func (k *keyCBOR) UnmarshalCBOR(item []byte) error {
	*k = keyCBOR(item)
	return nil
}

type outputCBOR struct {
	Address   []byte          `cbor:"0,keyasint"`
	Value     *valueCBOR      `cbor:"1,keyasint"`
	Datum     cbor.RawMessage `cbor:"2,keyasint"`
	ScriptRef cbor.RawMessage `cbor:"3,keyasint"`
}

// UnmarshalCBOR takes a map, or the older list of an address, a value and perhaps a datum's hash.
func (o *outputCBOR) UnmarshalCBOR(item []byte) error {
	if item[0]>>5 == cborMap {
		type asMap outputCBOR
		return strictCBOR.Unmarshal(item, (*asMap)(o))
	}
	var fields []cbor.RawMessage
	if strictCBOR.Unmarshal(item, &fields) != nil || len(fields) < 2 || len(fields) > 3 {
		return errors.New("an output is neither a map nor a list of two or three fields")
	}
	if len(fields) == 3 {
		o.Datum = fields[2]
	}
	return errors.Join(strictCBOR.Unmarshal(fields[0], &o.Address), strictCBOR.Unmarshal(fields[1], &o.Value))
}

type valueCBOR struct {
	_        struct{} `cbor:",toarray"`
	Lovelace uint64
	Assets   assetsCBOR[uint64]
}

// UnmarshalCBOR takes a list, or lovelace alone.
func (v *valueCBOR) UnmarshalCBOR(item []byte) error {
	if item[0]>>5 == cborArray {
		type asList valueCBOR
		return strictCBOR.Unmarshal(item, (*asList)(v))
	}
	return strictCBOR.Unmarshal(item, &v.Lovelace)
}
