package sideflow

import (
	"context"

	pb "sideflow/gen/go/sideflow/v1"
)

// ChainProvider is a chain backend inside the host. Each method answers the field of the same name in
// [pb.ChainCallback], which says what it must guarantee. Return [Refuse] where another try would not help.
type ChainProvider interface {
	Info(ctx context.Context) (*pb.ChainInfo, error)
	Parameters(ctx context.Context) (*pb.ProtocolParameters, error)
	Tip(ctx context.Context) (*pb.BlockRef, error)
	UtxosAt(ctx context.Context, address string) ([]*pb.Utxo, error)
	UtxosByRef(ctx context.Context, refs []*pb.OutputRef) ([]*pb.Utxo, error)
	// SpenderOf gives a transaction's hash, or "" if none is known.
	SpenderOf(ctx context.Context, ref *pb.OutputRef) (string, error)
	// Script gives nil if the script is not known.
	Script(ctx context.Context, hash string) (*pb.Script, error)
	Submit(ctx context.Context, txCborHex string) (*pb.Submission, error)
	Observe(ctx context.Context, txHash string) (*pb.Observation, error)
	ReadBlocks(ctx context.Context, blocks *pb.BlockRange) ([]*pb.Block, error)
	Evaluate(ctx context.Context, query *pb.EvaluationQuery) (*pb.Evaluation, error)
}

// ChainHistory is what a [ChainProvider] may implement besides. Payments work without it, but a restored store then
// cannot learn what it has paid.
type ChainHistory interface {
	ListHistory(ctx context.Context, query *pb.HistoryQuery) (*pb.History, error)
	// TransactionCbor gives hex, or "" if the transaction has been rolled back.
	TransactionCbor(ctx context.Context, txHash string) (string, error)
	TransactionInputs(ctx context.Context, txHash string) ([]*pb.Utxo, error)
}

func (o *offers) askChain(ctx context.Context, callback *pb.ChainCallback) (*pb.Answer, error) {
	if o.Chain == nil {
		return nil, Refuse("this host has no chain provider")
	}
	answer, err := chainAnswer(ctx, o.Chain, callback)
	return &pb.Answer{Outcome: &pb.Answer_Chain{Chain: answer}}, err
}

func chainAnswer(ctx context.Context, chain ChainProvider, callback *pb.ChainCallback) (*pb.ChainAnswer, error) {
	switch request := callback.GetRequest().(type) {
	case *pb.ChainCallback_Info:
		info, err := chain.Info(ctx)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Info{Info: info}}, err
	case *pb.ChainCallback_Parameters:
		parameters, err := chain.Parameters(ctx)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Parameters{Parameters: parameters}}, err
	case *pb.ChainCallback_Tip:
		tip, err := chain.Tip(ctx)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Tip{Tip: tip}}, err
	case *pb.ChainCallback_UtxosAt:
		utxos, err := chain.UtxosAt(ctx, request.UtxosAt)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_UtxosAt{UtxosAt: &pb.Utxos{Utxos: utxos}}}, err
	case *pb.ChainCallback_UtxosByRef:
		utxos, err := chain.UtxosByRef(ctx, request.UtxosByRef.GetRefs())
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_UtxosByRef{UtxosByRef: &pb.Utxos{Utxos: utxos}}}, err
	case *pb.ChainCallback_SpenderOf:
		txHash, err := chain.SpenderOf(ctx, request.SpenderOf)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_SpenderOf{SpenderOf: txHash}}, err
	case *pb.ChainCallback_Script:
		script, err := chain.Script(ctx, request.Script)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Script{Script: script}}, err
	case *pb.ChainCallback_Submit:
		submission, err := chain.Submit(ctx, request.Submit)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Submit{Submit: submission}}, err
	case *pb.ChainCallback_Observe:
		observation, err := chain.Observe(ctx, request.Observe)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Observe{Observe: observation}}, err
	case *pb.ChainCallback_ReadBlocks:
		blocks, err := chain.ReadBlocks(ctx, request.ReadBlocks)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_ReadBlocks{ReadBlocks: &pb.Blocks{Blocks: blocks}}}, err
	case *pb.ChainCallback_Evaluate:
		evaluation, err := chain.Evaluate(ctx, request.Evaluate)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_Evaluate{Evaluate: evaluation}}, err
	default:
		return historyAnswer(ctx, chain, callback)
	}
}

func historyAnswer(ctx context.Context, chain ChainProvider, callback *pb.ChainCallback) (*pb.ChainAnswer, error) {
	history, ok := chain.(ChainHistory)
	if !ok {
		return nil, Refuse("this host's chain provider does not answer that question")
	}
	switch request := callback.GetRequest().(type) {
	case *pb.ChainCallback_ListHistory:
		listed, err := history.ListHistory(ctx, request.ListHistory)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_ListHistory{ListHistory: listed}}, err
	case *pb.ChainCallback_TransactionCbor:
		cborHex, err := history.TransactionCbor(ctx, request.TransactionCbor)
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_TransactionCbor{TransactionCbor: cborHex}}, err
	case *pb.ChainCallback_TransactionInputs:
		utxos, err := history.TransactionInputs(ctx, request.TransactionInputs)
		inputs := &pb.Utxos{Utxos: utxos}
		return &pb.ChainAnswer{Response: &pb.ChainAnswer_TransactionInputs{TransactionInputs: inputs}}, err
	default:
		return nil, Refuse("the Go kit does not know that chain question; upgrade it")
	}
}
