package dev.sideflow.sdk;

import dev.sideflow.v1.Block;
import dev.sideflow.v1.BlockRef;
import dev.sideflow.v1.ChainInfo;
import dev.sideflow.v1.Evaluation;
import dev.sideflow.v1.EvaluationQuery;
import dev.sideflow.v1.Observation;
import dev.sideflow.v1.OutputRef;
import dev.sideflow.v1.ProtocolParameters;
import dev.sideflow.v1.Script;
import dev.sideflow.v1.Submission;
import dev.sideflow.v1.Utxo;
import java.util.List;
import java.util.Optional;

/**
 * A chain backend inside the host, for a sidecar whose backend is {@code host}. Hashes and CBOR are
 * lower-case hex. An exception means that the backend is unavailable, unless it is a {@link
 * RefusedException}.
 */
public interface ChainProvider {
  ChainInfo info() throws Exception;

  ProtocolParameters parameters() throws Exception;

  BlockRef tip() throws Exception;

  /** Every unspent output at the address, each once. */
  List<Utxo> utxosAt(String address) throws Exception;

  /** Those of these outputs that exist and are unspent. */
  List<Utxo> utxosByRef(List<OutputRef> refs) throws Exception;

  /** The hash of the transaction that spent the output. */
  Optional<String> spenderOf(OutputRef ref) throws Exception;

  Optional<Script> script(String hash) throws Exception;

  /** When in doubt, answer {@code unknown}. */
  Submission submit(String txCborHex) throws Exception;

  Observation observe(String txHash) throws Exception;

  /** Up to {@code limit} consecutive blocks, oldest first, each with all its transactions. */
  List<Block> readBlocks(long fromHeight, int limit) throws Exception;

  Evaluation evaluate(EvaluationQuery query) throws Exception;
}
