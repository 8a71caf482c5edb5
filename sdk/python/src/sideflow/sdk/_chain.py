from typing import Protocol

from sideflow.v1 import chain_provider_pb2 as pb
from sideflow.v1.chain_pb2 import BlockRef, OutputRef, Script

from ._calling import MaybeAwaitable, call
from ._exceptions import RefusedError


class ChainProvider(Protocol):
    """A chain backend inside the host: one method for each question of `ChainCallback`, which says what they mean."""

    def info(self) -> MaybeAwaitable[pb.ChainInfo]: ...
    def parameters(self) -> MaybeAwaitable[pb.ProtocolParameters]: ...
    def tip(self) -> MaybeAwaitable[BlockRef]: ...
    def utxos_at(self, address: str, /) -> MaybeAwaitable[pb.Utxos]: ...
    def utxos_by_ref(self, refs: pb.OutputRefs, /) -> MaybeAwaitable[pb.Utxos]: ...
    def spender_of(self, ref: OutputRef, /) -> MaybeAwaitable[str]: ...
    def script(self, script_hash: str, /) -> MaybeAwaitable[Script]: ...
    def submit(self, tx_cbor_hex: str, /) -> MaybeAwaitable[pb.Submission]: ...
    def observe(self, tx_hash: str, /) -> MaybeAwaitable[pb.Observation]: ...
    def read_blocks(self, blocks: pb.BlockRange, /) -> MaybeAwaitable[pb.Blocks]: ...
    def evaluate(self, query: pb.EvaluationQuery, /) -> MaybeAwaitable[pb.Evaluation]: ...


class ChainHistory(Protocol):
    """What a `ChainProvider` may have besides. Without it, a restored store cannot learn what it has paid."""

    def list_history(self, query: pb.HistoryQuery, /) -> MaybeAwaitable[pb.History]: ...
    def transaction_cbor(self, tx_hash: str, /) -> MaybeAwaitable[str]: ...
    def transaction_inputs(self, tx_hash: str, /) -> MaybeAwaitable[pb.Utxos]: ...


def has_history(provider: ChainProvider | None) -> bool:
    """Raises if the provider has only some of the three methods, which would switch the history off unseen."""
    questions = ("list_history", "transaction_cbor", "transaction_inputs")
    missing = [question for question in questions if not hasattr(provider, question)]
    if 0 < len(missing) < len(questions):
        raise TypeError(f"The chain provider answers a part of a wallet's history, but lacks {' and '.join(missing)}")
    return not missing


async def ask_chain(provider: ChainProvider | None, callback: pb.ChainCallback) -> pb.ChainAnswer:
    question = callback.WhichOneof("request")
    if question is None or not hasattr(provider, question):
        raise RefusedError(f"This host's chain provider does not answer {question or 'that question'}")
    query = getattr(callback, question)
    arguments = [] if isinstance(query, pb.ChainQuery) else [query]
    return pb.ChainAnswer(**{question: await call(getattr(provider, question), *arguments)})
