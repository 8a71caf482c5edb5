package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/blinklabs-io/gouroboros/cbor"
	"github.com/blinklabs-io/gouroboros/ledger/babbage"
	"github.com/blinklabs-io/gouroboros/ledger/common"
)

// state is the part of the devnet's ledger that a transaction touches, under the keys that src/devnet/ledger.ts uses.
type state struct {
	ZeroTimeMs, SlotLengthMs  int64
	SafeZoneSlots, EpochSlots uint64
	Utxos                     map[string]hexBytes
	Accounts                  map[string]struct {
		RewardsLovelace uint64
		DelegatesVotes  bool
	}
	Pools     map[string]struct{ Cbor hexBytes }
	Dreps     map[string]struct{ DepositLovelace uint64 }
	Proposals []string
}

// A ledger answers the rules' questions from a state.
type ledger struct {
	// It is nil, so a rule that calls a method which is not written here crashes the judge.
	common.LedgerState
	state
	tx                 common.Transaction
	slot               uint64
	keyDepositLovelace uint64
}

func idOf(credential common.Credential) string {
	if credential.CredType == common.CredentialTypeScriptHash {
		return "script:" + credential.Credential.String()
	}
	return "key:" + credential.Credential.String()
}

func (l *ledger) NetworkId() uint { return common.AddressNetworkTestnet }

func (l *ledger) SlotToTime(slot uint64) (time.Time, error) {
	if slot > l.slot+l.SafeZoneSlots {
		return time.Time{}, errors.New("the slot is beyond the safe zone")
	}
	return time.UnixMilli(l.ZeroTimeMs + int64(slot)*l.SlotLengthMs), nil
}

func (l *ledger) EpochForSlot(slot uint64) (uint64, error) { return slot / l.EpochSlots, nil }

func (l *ledger) UtxoById(input common.TransactionInput) (common.Utxo, error) {
	encoded, found := l.Utxos[fmt.Sprintf("%s#%d", input.Id(), input.Index())]
	if !found {
		return common.Utxo{}, common.ErrUtxoNotFound
	}
	output, err := babbage.NewBabbageTransactionOutputFromCbor(encoded)
	return common.Utxo{Id: input, Output: output}, err
}

func (l *ledger) IsStakeCredentialRegistered(credential common.Credential) bool {
	_, found := l.Accounts[idOf(credential)]
	return found
}

func (l *ledger) IsRewardAccountRegistered(credential common.Credential) bool {
	return l.IsStakeCredentialRegistered(credential)
}

func (l *ledger) StakeCredentialDeposit(credential common.Credential) (*uint64, error) {
	if !l.IsStakeCredentialRegistered(credential) {
		return nil, nil
	}
	return &l.keyDepositLovelace, nil
}

func (l *ledger) RewardAccountBalance(credential common.Credential) (*uint64, error) {
	if account, found := l.Accounts[idOf(credential)]; found {
		return &account.RewardsLovelace, nil
	}
	return nil, nil
}

// DRepDelegation names no particular DRep, since the rules ask only whether there is one.
func (l *ledger) DRepDelegation(credential common.Credential) (*common.Drep, error) {
	if !l.Accounts[idOf(credential)].DelegatesVotes {
		return nil, nil
	}
	return &common.Drep{Type: common.DrepTypeAbstain}, nil
}

func (l *ledger) IsPoolRegistered(operator common.PoolKeyHash) bool {
	_, found := l.Pools[operator.String()]
	return found
}

func (l *ledger) PoolCurrentState(operator common.PoolKeyHash) (*common.PoolRegistrationCertificate, *uint64, error) {
	pool, found := l.Pools[operator.String()]
	if !found {
		return nil, nil, nil
	}
	var certificate common.PoolRegistrationCertificate
	_, err := cbor.Decode(pool.Cbor, &certificate)
	return &certificate, nil, err
}

func (l *ledger) DRepRegistration(credential common.Credential) (*common.DRepRegistration, error) {
	if drep, found := l.Dreps[idOf(credential)]; found {
		return &common.DRepRegistration{Credential: credential, Deposit: &drep.DepositLovelace}, nil
	}
	return nil, nil
}

func (l *ledger) GovActionExists(id common.GovActionId) bool {
	return slices.Contains(l.Proposals, fmt.Sprintf("%x#%d", id.TransactionId, id.GovActionIdx))
}

// GovActionById gives an action that never expires, of the kind on which every role may vote.
func (l *ledger) GovActionById(id common.GovActionId) (*common.GovActionState, error) {
	if !l.GovActionExists(id) {
		return nil, nil
	}
	return &common.GovActionState{ActionId: id, ActionType: common.GovActionTypeInfo, ExpirySlot: math.MaxUint64}, nil
}

// The devnet keeps no treasury, constitution, committee or list of VRF keys.
// So the methods below agree with whatever the transaction says of them.

func (l *ledger) TreasuryValue() (uint64, error) { return l.tx.CurrentTreasuryValue().Uint64(), nil }

func (l *ledger) Constitution() (*common.Constitution, error) {
	for _, proposal := range l.tx.ProposalProcedures() {
		if action, guarded := proposal.GovAction().(common.GovActionWithPolicy); guarded {
			return &common.Constitution{ScriptHash: action.GetPolicyHash()}, nil
		}
	}
	return nil, nil
}

func (l *ledger) IsVrfKeyInUse(common.Blake2b256) (bool, common.PoolKeyHash, error) {
	return false, common.PoolKeyHash{}, nil
}

func (l *ledger) IsFutureVrfKeyInUse(key common.Blake2b256) (bool, common.PoolKeyHash, error) {
	return l.IsVrfKeyInUse(key)
}

func (l *ledger) CommitteeStateAvailable() (bool, error) { return true, nil }

func (l *ledger) CommitteeCredentialIsElected(common.Credential) (bool, error) { return true, nil }

func (l *ledger) CommitteeCredentialMember(key common.Credential) (*common.CommitteeMember, error) {
	return &common.CommitteeMember{ColdKey: key.Credential, HotKey: &key.Credential, ExpiryEpoch: math.MaxUint64}, nil
}

func (l *ledger) CommitteeHotCredentialMember(key common.Credential) (*common.CommitteeMember, error) {
	return l.CommitteeCredentialMember(key)
}

func (l *ledger) CommitteeHotCredentialColdCredentials(key common.Credential) ([]common.Credential, error) {
	return []common.Credential{key}, nil
}
