// Command judge gives the verdict of the ledger rules that Dingo runs, which share no code with Scalus.
// It reads a JSON list of cases, and writes a list with each one's refusal, or "" where there is none.
package main

import (
	"encoding/hex"
	"encoding/json"
	"log"
	"math/big"
	"os"

	"github.com/blinklabs-io/gouroboros/cbor"
	"github.com/blinklabs-io/gouroboros/ledger/common"
	"github.com/blinklabs-io/gouroboros/ledger/conway"
)

// A trial is a transaction, and the chain that it is sent to.
type trial struct {
	Transaction hexBytes
	Slot        uint64
	Parameters  parameters
	State       state
}

// parameters has the shape of ProtocolParameters in src/core/chain/values.ts.
type parameters struct {
	ProtocolVersion                                  uint
	FeePerByteLovelace, FeeFixedLovelace             uint
	MaxTxBytes, MaxValueBytes                        uint
	KeyDepositLovelace, PoolDepositLovelace          uint
	DrepDepositLovelace, GovActionDepositLovelace    uint64
	UtxoCostPerByteLovelace, MinPoolCostLovelace     uint64
	CollateralPercent, MaxCollateralInputs           uint
	MemoryPrice, StepPrice, ReferenceScriptBytePrice ratio
	MaxTxExecutionUnits                              common.ExUnits
	CostModels                                       struct{ PlutusV1, PlutusV2, PlutusV3 []int64 }
}

type ratio struct{ Numerator, Denominator int64 }

type hexBytes []byte

// retirementEpochs is how far ahead a pool may retire on mainnet.
const retirementEpochs = 18

func main() {
	var trials []trial
	if err := json.NewDecoder(os.Stdin).Decode(&trials); err != nil {
		log.Fatal(err)
	}
	refusals := make([]string, len(trials))
	for index, each := range trials {
		if err := each.judge(); err != nil {
			refusals[index] = err.Error()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(refusals); err != nil {
		log.Fatal(err)
	}
}

func (t trial) judge() error {
	tx, err := conway.NewConwayTransactionFromCbor(t.Transaction)
	if err != nil {
		return err
	}
	chain := &ledger{state: t.State, tx: tx, slot: t.Slot, keyDepositLovelace: uint64(t.Parameters.KeyDepositLovelace)}
	return common.VerifyTransaction(tx, t.Slot, chain, t.Parameters.conway(), conway.UtxoValidationRules)
}

func (p parameters) conway() *conway.ConwayProtocolParameters {
	return &conway.ConwayProtocolParameters{
		ProtocolVersion:            common.ProtocolParametersProtocolVersion{Major: p.ProtocolVersion},
		MinFeeA:                    p.FeePerByteLovelace,
		MinFeeB:                    p.FeeFixedLovelace,
		MaxTxSize:                  p.MaxTxBytes,
		MaxValueSize:               p.MaxValueBytes,
		KeyDeposit:                 p.KeyDepositLovelace,
		PoolDeposit:                p.PoolDepositLovelace,
		DRepDeposit:                p.DrepDepositLovelace,
		GovActionDeposit:           p.GovActionDepositLovelace,
		AdaPerUtxoByte:             p.UtxoCostPerByteLovelace,
		MinPoolCost:                p.MinPoolCostLovelace,
		MaxEpoch:                   retirementEpochs,
		CollateralPercentage:       p.CollateralPercent,
		MaxCollateralInputs:        p.MaxCollateralInputs,
		ExecutionCosts:             common.ExUnitPrice{MemPrice: p.MemoryPrice.rat(), StepPrice: p.StepPrice.rat()},
		MinFeeRefScriptCostPerByte: p.ReferenceScriptBytePrice.rat(),
		MaxTxExUnits:               p.MaxTxExecutionUnits,
		CostModels:                 map[uint][]int64{0: p.CostModels.PlutusV1, 1: p.CostModels.PlutusV2, 2: p.CostModels.PlutusV3},
	}
}

func (r ratio) rat() *cbor.Rat {
	return &cbor.Rat{Rat: big.NewRat(r.Numerator, r.Denominator)}
}

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}
