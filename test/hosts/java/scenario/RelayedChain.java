package scenario;

import dev.sideflow.sdk.ChainHistory;
import dev.sideflow.sdk.ChainProvider;
import dev.sideflow.v1.Block;
import dev.sideflow.v1.BlockRange;
import dev.sideflow.v1.BlockRef;
import dev.sideflow.v1.ChainAnswer;
import dev.sideflow.v1.ChainCallback;
import dev.sideflow.v1.ChainInfo;
import dev.sideflow.v1.ChainQuery;
import dev.sideflow.v1.Evaluation;
import dev.sideflow.v1.EvaluationQuery;
import dev.sideflow.v1.History;
import dev.sideflow.v1.HistoryQuery;
import dev.sideflow.v1.Observation;
import dev.sideflow.v1.OutputRef;
import dev.sideflow.v1.OutputRefs;
import dev.sideflow.v1.ProtocolParameters;
import dev.sideflow.v1.Script;
import dev.sideflow.v1.Submission;
import dev.sideflow.v1.Utxo;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;

/** Passes each chain query on to the harness's devnet. */
final class RelayedChain implements ChainProvider, ChainHistory {
  private static final ChainQuery QUERY = ChainQuery.getDefaultInstance();

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI url;

  RelayedChain(URI url) {
    this.url = url;
  }

  @Override
  public ChainInfo info() throws Exception {
    return relay(ChainCallback.newBuilder().setInfo(QUERY)).getInfo();
  }

  @Override
  public ProtocolParameters parameters() throws Exception {
    return relay(ChainCallback.newBuilder().setParameters(QUERY)).getParameters();
  }

  @Override
  public BlockRef tip() throws Exception {
    return relay(ChainCallback.newBuilder().setTip(QUERY)).getTip();
  }

  @Override
  public List<Utxo> utxosAt(String address) throws Exception {
    return relay(ChainCallback.newBuilder().setUtxosAt(address)).getUtxosAt().getUtxosList();
  }

  @Override
  public List<Utxo> utxosByRef(List<OutputRef> refs) throws Exception {
    var query = OutputRefs.newBuilder().addAllRefs(refs);
    return relay(ChainCallback.newBuilder().setUtxosByRef(query)).getUtxosByRef().getUtxosList();
  }

  @Override
  public Optional<String> spenderOf(OutputRef ref) throws Exception {
    return Optional.of(relay(ChainCallback.newBuilder().setSpenderOf(ref)).getSpenderOf())
        .filter(hash -> !hash.isEmpty());
  }

  @Override
  public Optional<Script> script(String hash) throws Exception {
    return Optional.of(relay(ChainCallback.newBuilder().setScript(hash)).getScript())
        .filter(script -> !script.getCborHex().isEmpty());
  }

  @Override
  public Submission submit(String txCborHex) throws Exception {
    return relay(ChainCallback.newBuilder().setSubmit(txCborHex)).getSubmit();
  }

  @Override
  public Observation observe(String txHash) throws Exception {
    return relay(ChainCallback.newBuilder().setObserve(txHash)).getObserve();
  }

  @Override
  public List<Block> readBlocks(long fromHeight, int limit) throws Exception {
    var range = BlockRange.newBuilder().setFromHeight(fromHeight).setLimit(limit);
    return relay(ChainCallback.newBuilder().setReadBlocks(range)).getReadBlocks().getBlocksList();
  }

  @Override
  public Evaluation evaluate(EvaluationQuery query) throws Exception {
    return relay(ChainCallback.newBuilder().setEvaluate(query)).getEvaluate();
  }

  @Override
  public History listHistory(HistoryQuery query) throws Exception {
    return relay(ChainCallback.newBuilder().setListHistory(query)).getListHistory();
  }

  @Override
  public Optional<String> transactionCbor(String txHash) throws Exception {
    var answer = relay(ChainCallback.newBuilder().setTransactionCbor(txHash));
    return Optional.of(answer.getTransactionCbor()).filter(cbor -> !cbor.isEmpty());
  }

  @Override
  public List<Utxo> transactionInputs(String txHash) throws Exception {
    var answer = relay(ChainCallback.newBuilder().setTransactionInputs(txHash));
    return answer.getTransactionInputs().getUtxosList();
  }

  private ChainAnswer relay(ChainCallback.Builder callback)
      throws IOException, InterruptedException {
    var body = HttpRequest.BodyPublishers.ofByteArray(callback.build().toByteArray());
    var response =
        http.send(
            HttpRequest.newBuilder(url).POST(body).build(),
            HttpResponse.BodyHandlers.ofByteArray());
    if (response.statusCode() != 200) {
      throw new IOException("The relay answered " + response.statusCode());
    }
    return ChainAnswer.parseFrom(response.body());
  }
}
