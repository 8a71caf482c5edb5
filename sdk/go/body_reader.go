package sideflow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
)

// certificateKinds is keyed by a certificate's first field.
var certificateKinds = map[uint64]struct {
	name string
	// depositAt is the place of the field that states a deposit, or 0.
	depositAt int
	// impliedLovelace is the deposit of a kind that states none. These are the public networks' parameters.
	impliedLovelace uint64
}{
	0:  {name: "stake_registration", impliedLovelace: 2_000_000},
	1:  {name: "stake_deregistration"},
	2:  {name: "stake_delegation"},
	3:  {name: "pool_registration", impliedLovelace: 500_000_000},
	4:  {name: "pool_retirement"},
	7:  {name: "reg_cert", depositAt: 2},
	8:  {name: "unreg_cert"},
	9:  {name: "vote_deleg_cert"},
	10: {name: "stake_vote_deleg_cert"},
	11: {name: "stake_reg_deleg_cert", depositAt: 3},
	12: {name: "vote_reg_deleg_cert", depositAt: 3},
	13: {name: "stake_vote_reg_deleg_cert", depositAt: 4},
	14: {name: "auth_committee_hot_cert"},
	15: {name: "resign_committee_cold_cert"},
	16: {name: "reg_drep_cert", depositAt: 2},
	17: {name: "unreg_drep_cert"},
	18: {name: "update_drep_cert"},
}

// bodyReader works out what a body means for one signer. It keeps the first fault that it meets.
type bodyReader struct {
	ownAddresses []string
	fault        error
}

func readBody(encoded []byte, ownAddresses []string) (*Body, error) {
	var fields bodyCBOR
	switch err := strictCBOR.Unmarshal(encoded, &fields); {
	case err != nil:
		return nil, err
	case fields.Inputs == nil || fields.Outputs == nil || fields.Fee == nil:
		return nil, errors.New("it lacks its inputs, its outputs or its fee")
	case fields.CollateralInputs != nil && fields.TotalCollateral == nil:
		return nil, errors.New("it does not state how much collateral it puts up")
	}
	reader := &bodyReader{ownAddresses: ownAddresses}
	body := reader.body(fields)
	return body, reader.fault
}

func (r *bodyReader) body(fields bodyCBOR) *Body {
	body := &Body{
		FeeLovelace:      *fields.Fee,
		DonationLovelace: fields.Donation,
		Withdrawals:      map[string]uint64{},
		Mint:             fields.Mint.byUnit(),
		ProposalCount:    len(fields.Proposals),
		ValidToSlot:      fields.ValidToSlot,
	}
	if fields.TotalCollateral != nil {
		body.CollateralLovelace = *fields.TotalCollateral
	}
	for _, input := range fields.Inputs {
		body.Inputs = append(body.Inputs, fmt.Sprintf("%x#%d", input.TxHash, input.Index))
	}
	for _, output := range fields.Outputs {
		body.Outputs = append(body.Outputs, r.output(output))
	}
	for _, certificate := range fields.Certificates {
		name, depositLovelace := r.certificate(certificate)
		body.Certificates = append(body.Certificates, name)
		body.DepositLovelace = r.sum(body.DepositLovelace, depositLovelace)
	}
	for _, proposal := range fields.Proposals {
		body.DepositLovelace = r.sum(body.DepositLovelace, proposal.Deposit)
	}
	for account, lovelace := range fields.Withdrawals {
		address, err := rewardAddress(account.Bytes())
		r.note(err)
		body.Withdrawals[address] = lovelace
	}
	for _, votes := range fields.Votes {
		body.VoteCount += len(votes)
	}
	body.Outflow = greaterOf(r.costOfSuccess(body), r.costOfFailure(body, fields.CollateralReturn))
	return body
}

func (r *bodyReader) output(fields outputCBOR) Output {
	address, err := paymentAddress(fields.Address)
	if err != nil || fields.Value == nil {
		r.note(cmp.Or(err, errors.New("an output has no value")))
		return Output{}
	}
	hasDatum := fields.Datum != nil
	// Bech32 may also be written in capitals.
	isListed := slices.Contains(r.ownAddresses, address) || slices.Contains(r.ownAddresses, strings.ToUpper(address))
	return Output{
		Address:  address,
		Value:    Value{Lovelace: fields.Value.Lovelace, Tokens: fields.Value.Assets.byUnit()},
		HasDatum: hasDatum,
		IsOwn:    isListed && !(hasDatum && isAtScript(fields.Address)),
	}
}

func (r *bodyReader) certificate(fields []cbor.RawMessage) (name string, depositLovelace uint64) {
	tag := r.number(fields, 0)
	kind, isKnown := certificateKinds[tag]
	if !isKnown {
		r.note(fmt.Errorf("a certificate is of the unknown kind %d", tag))
	}
	if kind.depositAt > 0 {
		return kind.name, r.number(fields, kind.depositAt)
	}
	return kind.name, kind.impliedLovelace
}

func (r *bodyReader) number(fields []cbor.RawMessage, at int) (number uint64) {
	if at >= len(fields) {
		r.note(errors.New("a certificate has too few fields"))
		return 0
	}
	r.note(strictCBOR.Unmarshal(fields[at], &number))
	return number
}

func (r *bodyReader) costOfSuccess(body *Body) Value {
	cost := Value{r.sum(r.sum(body.FeeLovelace, body.DepositLovelace), body.DonationLovelace), map[string]uint64{}}
	for unit, quantity := range body.Mint {
		if quantity < 0 {
			cost.Tokens[unit] = -uint64(quantity)
		}
	}
	for _, output := range body.Outputs {
		r.addUnlessOwn(&cost, output)
	}
	return cost
}

func (r *bodyReader) costOfFailure(body *Body, collateralReturn *outputCBOR) Value {
	cost := Value{body.CollateralLovelace, map[string]uint64{}}
	if collateralReturn != nil {
		r.addUnlessOwn(&cost, r.output(*collateralReturn))
	}
	return cost
}

func (r *bodyReader) addUnlessOwn(cost *Value, output Output) {
	if output.IsOwn {
		return
	}
	cost.Lovelace = r.sum(cost.Lovelace, output.Lovelace)
	for unit, quantity := range output.Tokens {
		cost.Tokens[unit] = r.sum(cost.Tokens[unit], quantity)
	}
}

// sum must not wrap around, or a huge payment would pass for a small one.
func (r *bodyReader) sum(first, second uint64) uint64 {
	sum, carry := bits.Add64(first, second, 0)
	if carry != 0 {
		r.note(errors.New("its amounts add up to more than 64 bits"))
	}
	return sum
}

func (r *bodyReader) note(fault error) {
	r.fault = cmp.Or(r.fault, fault)
}

// greaterOf takes the greater amount of lovelace and of each token.
func greaterOf(first, second Value) Value {
	greater := Value{max(first.Lovelace, second.Lovelace), maps.Clone(first.Tokens)}
	for unit, quantity := range second.Tokens {
		greater.Tokens[unit] = max(greater.Tokens[unit], quantity)
	}
	return greater
}
