package dev.sideflow.sdk;

import dev.sideflow.v1.Block;
import dev.sideflow.v1.BlockRange;
import dev.sideflow.v1.Blocks;
import dev.sideflow.v1.ChainAnswer;
import dev.sideflow.v1.ChainCallback;
import dev.sideflow.v1.Script;
import dev.sideflow.v1.Utxo;
import dev.sideflow.v1.Utxos;
import java.util.List;

/** Puts a chain callback to the matching method of a provider. */
final class ChainCalls {
  private ChainCalls() {}

  static ChainAnswer.Builder ask(ChainProvider chain, ChainCallback call) throws Exception {
    var answer = ChainAnswer.newBuilder();
    return switch (call.getRequestCase()) {
      case INFO -> answer.setInfo(chain.info());
      case PARAMETERS -> answer.setParameters(chain.parameters());
      case TIP -> answer.setTip(chain.tip());
      case UTXOS_AT -> answer.setUtxosAt(utxos(chain.utxosAt(call.getUtxosAt())));
      case UTXOS_BY_REF ->
          answer.setUtxosByRef(utxos(chain.utxosByRef(call.getUtxosByRef().getRefsList())));
      case SPENDER_OF -> answer.setSpenderOf(chain.spenderOf(call.getSpenderOf()).orElse(""));
      case SCRIPT ->
          answer.setScript(chain.script(call.getScript()).orElse(Script.getDefaultInstance()));
      case SUBMIT -> answer.setSubmit(chain.submit(call.getSubmit()));
      case OBSERVE -> answer.setObserve(chain.observe(call.getObserve()));
      case READ_BLOCKS -> {
        BlockRange range = call.getReadBlocks();
        List<Block> blocks = chain.readBlocks(range.getFromHeight(), range.getLimit());
        yield answer.setReadBlocks(Blocks.newBuilder().addAllBlocks(blocks));
      }
      case EVALUATE -> answer.setEvaluate(chain.evaluate(call.getEvaluate()));
      case LIST_HISTORY -> answer.setListHistory(history(chain).listHistory(call.getListHistory()));
      case TRANSACTION_CBOR ->
          answer.setTransactionCbor(
              history(chain).transactionCbor(call.getTransactionCbor()).orElse(""));
      case TRANSACTION_INPUTS ->
          answer.setTransactionInputs(
              utxos(history(chain).transactionInputs(call.getTransactionInputs())));
      case REQUEST_NOT_SET ->
          throw new RefusedException(
              "This kit does not know that chain query; upgrade sideflow-sdk");
    };
  }

  private static ChainHistory history(ChainProvider chain) throws RefusedException {
    if (chain instanceof ChainHistory history) {
      return history;
    }
    throw new RefusedException("This host's chain provider does not implement ChainHistory");
  }

  private static Utxos.Builder utxos(List<Utxo> utxos) {
    return Utxos.newBuilder().addAllUtxos(utxos);
  }
}
