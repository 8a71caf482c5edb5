package dev.sideflow.sdk;

import dev.sideflow.v1.History;
import dev.sideflow.v1.HistoryQuery;
import dev.sideflow.v1.Utxo;
import java.util.List;
import java.util.Optional;

/**
 * What a {@link ChainProvider} may implement besides. Payments work without it, but a restored
 * store then cannot learn what it has paid.
 */
public interface ChainHistory {
  /** Every transaction that spends from the address or pays to it, oldest first. */
  History listHistory(HistoryQuery query) throws Exception;

  /** The whole transaction in hex, or nothing if it has been rolled back. */
  Optional<String> transactionCbor(String txHash) throws Exception;

  /** The outputs that it names as inputs or as collateral, although they are spent by now. */
  List<Utxo> transactionInputs(String txHash) throws Exception;
}
