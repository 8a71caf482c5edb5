package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"google.golang.org/protobuf/proto"

	pb "sideflow/gen/go/sideflow/v1"
)

// relay is a chain provider that passes every question on to the harness's devnet.
type relay struct{ url string }

func (r relay) Info(ctx context.Context) (*pb.ChainInfo, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Info{}})
	return answer.GetInfo(), err
}

func (r relay) Parameters(ctx context.Context) (*pb.ProtocolParameters, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Parameters{}})
	return answer.GetParameters(), err
}

func (r relay) Tip(ctx context.Context) (*pb.BlockRef, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Tip{}})
	return answer.GetTip(), err
}

func (r relay) UtxosAt(ctx context.Context, address string) ([]*pb.Utxo, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_UtxosAt{UtxosAt: address}})
	return answer.GetUtxosAt().GetUtxos(), err
}

func (r relay) UtxosByRef(ctx context.Context, refs []*pb.OutputRef) ([]*pb.Utxo, error) {
	request := &pb.ChainCallback_UtxosByRef{UtxosByRef: &pb.OutputRefs{Refs: refs}}
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: request})
	return answer.GetUtxosByRef().GetUtxos(), err
}

func (r relay) SpenderOf(ctx context.Context, ref *pb.OutputRef) (string, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_SpenderOf{SpenderOf: ref}})
	return answer.GetSpenderOf(), err
}

func (r relay) Script(ctx context.Context, hash string) (*pb.Script, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Script{Script: hash}})
	return answer.GetScript(), err
}

func (r relay) Submit(ctx context.Context, txCborHex string) (*pb.Submission, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Submit{Submit: txCborHex}})
	return answer.GetSubmit(), err
}

func (r relay) Observe(ctx context.Context, txHash string) (*pb.Observation, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Observe{Observe: txHash}})
	return answer.GetObserve(), err
}

func (r relay) ReadBlocks(ctx context.Context, blocks *pb.BlockRange) ([]*pb.Block, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_ReadBlocks{ReadBlocks: blocks}})
	return answer.GetReadBlocks().GetBlocks(), err
}

func (r relay) Evaluate(ctx context.Context, query *pb.EvaluationQuery) (*pb.Evaluation, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_Evaluate{Evaluate: query}})
	return answer.GetEvaluate(), err
}

func (r relay) ListHistory(ctx context.Context, query *pb.HistoryQuery) (*pb.History, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_ListHistory{ListHistory: query}})
	return answer.GetListHistory(), err
}

func (r relay) TransactionCbor(ctx context.Context, txHash string) (string, error) {
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: &pb.ChainCallback_TransactionCbor{TransactionCbor: txHash}})
	return answer.GetTransactionCbor(), err
}

func (r relay) TransactionInputs(ctx context.Context, txHash string) ([]*pb.Utxo, error) {
	request := &pb.ChainCallback_TransactionInputs{TransactionInputs: txHash}
	answer, err := r.ask(ctx, &pb.ChainCallback{Request: request})
	return answer.GetTransactionInputs().GetUtxos(), err
}

func (r relay) ask(ctx context.Context, callback *pb.ChainCallback) (*pb.ChainAnswer, error) {
	body, err := proto.Marshal(callback)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the devnet answered %s", response.Status)
	}
	if body, err = io.ReadAll(response.Body); err != nil {
		return nil, err
	}
	answer := &pb.ChainAnswer{}
	return answer, proto.Unmarshal(body, answer)
}
