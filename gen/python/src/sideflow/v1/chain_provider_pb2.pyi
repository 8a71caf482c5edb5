from sideflow.v1 import chain_pb2 as _chain_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RedeemerPurpose(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REDEEMER_PURPOSE_UNSPECIFIED: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_SPEND: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_MINT: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_CERTIFICATE: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_WITHDRAWAL: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_VOTE: _ClassVar[RedeemerPurpose]
    REDEEMER_PURPOSE_PROPOSAL: _ClassVar[RedeemerPurpose]
REDEEMER_PURPOSE_UNSPECIFIED: RedeemerPurpose
REDEEMER_PURPOSE_SPEND: RedeemerPurpose
REDEEMER_PURPOSE_MINT: RedeemerPurpose
REDEEMER_PURPOSE_CERTIFICATE: RedeemerPurpose
REDEEMER_PURPOSE_WITHDRAWAL: RedeemerPurpose
REDEEMER_PURPOSE_VOTE: RedeemerPurpose
REDEEMER_PURPOSE_PROPOSAL: RedeemerPurpose

class ChainCallback(_message.Message):
    __slots__ = ("info", "parameters", "tip", "utxos_at", "utxos_by_ref", "spender_of", "script", "submit", "observe", "read_blocks", "evaluate", "list_history", "transaction_cbor", "transaction_inputs")
    INFO_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    TIP_FIELD_NUMBER: _ClassVar[int]
    UTXOS_AT_FIELD_NUMBER: _ClassVar[int]
    UTXOS_BY_REF_FIELD_NUMBER: _ClassVar[int]
    SPENDER_OF_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    SUBMIT_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    READ_BLOCKS_FIELD_NUMBER: _ClassVar[int]
    EVALUATE_FIELD_NUMBER: _ClassVar[int]
    LIST_HISTORY_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_CBOR_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_INPUTS_FIELD_NUMBER: _ClassVar[int]
    info: ChainQuery
    parameters: ChainQuery
    tip: ChainQuery
    utxos_at: str
    utxos_by_ref: OutputRefs
    spender_of: _chain_pb2.OutputRef
    script: str
    submit: str
    observe: str
    read_blocks: BlockRange
    evaluate: EvaluationQuery
    list_history: HistoryQuery
    transaction_cbor: str
    transaction_inputs: str
    def __init__(self, info: _Optional[_Union[ChainQuery, _Mapping]] = ..., parameters: _Optional[_Union[ChainQuery, _Mapping]] = ..., tip: _Optional[_Union[ChainQuery, _Mapping]] = ..., utxos_at: _Optional[str] = ..., utxos_by_ref: _Optional[_Union[OutputRefs, _Mapping]] = ..., spender_of: _Optional[_Union[_chain_pb2.OutputRef, _Mapping]] = ..., script: _Optional[str] = ..., submit: _Optional[str] = ..., observe: _Optional[str] = ..., read_blocks: _Optional[_Union[BlockRange, _Mapping]] = ..., evaluate: _Optional[_Union[EvaluationQuery, _Mapping]] = ..., list_history: _Optional[_Union[HistoryQuery, _Mapping]] = ..., transaction_cbor: _Optional[str] = ..., transaction_inputs: _Optional[str] = ...) -> None: ...

class ChainAnswer(_message.Message):
    __slots__ = ("info", "parameters", "tip", "utxos_at", "utxos_by_ref", "spender_of", "script", "submit", "observe", "read_blocks", "evaluate", "list_history", "transaction_cbor", "transaction_inputs")
    INFO_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    TIP_FIELD_NUMBER: _ClassVar[int]
    UTXOS_AT_FIELD_NUMBER: _ClassVar[int]
    UTXOS_BY_REF_FIELD_NUMBER: _ClassVar[int]
    SPENDER_OF_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    SUBMIT_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    READ_BLOCKS_FIELD_NUMBER: _ClassVar[int]
    EVALUATE_FIELD_NUMBER: _ClassVar[int]
    LIST_HISTORY_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_CBOR_FIELD_NUMBER: _ClassVar[int]
    TRANSACTION_INPUTS_FIELD_NUMBER: _ClassVar[int]
    info: ChainInfo
    parameters: ProtocolParameters
    tip: _chain_pb2.BlockRef
    utxos_at: Utxos
    utxos_by_ref: Utxos
    spender_of: str
    script: _chain_pb2.Script
    submit: Submission
    observe: Observation
    read_blocks: Blocks
    evaluate: Evaluation
    list_history: History
    transaction_cbor: str
    transaction_inputs: Utxos
    def __init__(self, info: _Optional[_Union[ChainInfo, _Mapping]] = ..., parameters: _Optional[_Union[ProtocolParameters, _Mapping]] = ..., tip: _Optional[_Union[_chain_pb2.BlockRef, _Mapping]] = ..., utxos_at: _Optional[_Union[Utxos, _Mapping]] = ..., utxos_by_ref: _Optional[_Union[Utxos, _Mapping]] = ..., spender_of: _Optional[str] = ..., script: _Optional[_Union[_chain_pb2.Script, _Mapping]] = ..., submit: _Optional[_Union[Submission, _Mapping]] = ..., observe: _Optional[_Union[Observation, _Mapping]] = ..., read_blocks: _Optional[_Union[Blocks, _Mapping]] = ..., evaluate: _Optional[_Union[Evaluation, _Mapping]] = ..., list_history: _Optional[_Union[History, _Mapping]] = ..., transaction_cbor: _Optional[str] = ..., transaction_inputs: _Optional[_Union[Utxos, _Mapping]] = ...) -> None: ...

class ChainQuery(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class OutputRefs(_message.Message):
    __slots__ = ("refs",)
    REFS_FIELD_NUMBER: _ClassVar[int]
    refs: _containers.RepeatedCompositeFieldContainer[_chain_pb2.OutputRef]
    def __init__(self, refs: _Optional[_Iterable[_Union[_chain_pb2.OutputRef, _Mapping]]] = ...) -> None: ...

class Utxos(_message.Message):
    __slots__ = ("utxos",)
    UTXOS_FIELD_NUMBER: _ClassVar[int]
    utxos: _containers.RepeatedCompositeFieldContainer[_chain_pb2.Utxo]
    def __init__(self, utxos: _Optional[_Iterable[_Union[_chain_pb2.Utxo, _Mapping]]] = ...) -> None: ...

class ChainInfo(_message.Message):
    __slots__ = ("network", "slot_length_ms", "authoritative_absence", "slot_zero_ms", "safe_zone_slots")
    NETWORK_FIELD_NUMBER: _ClassVar[int]
    SLOT_LENGTH_MS_FIELD_NUMBER: _ClassVar[int]
    AUTHORITATIVE_ABSENCE_FIELD_NUMBER: _ClassVar[int]
    SLOT_ZERO_MS_FIELD_NUMBER: _ClassVar[int]
    SAFE_ZONE_SLOTS_FIELD_NUMBER: _ClassVar[int]
    network: str
    slot_length_ms: int
    authoritative_absence: bool
    slot_zero_ms: int
    safe_zone_slots: int
    def __init__(self, network: _Optional[str] = ..., slot_length_ms: _Optional[int] = ..., authoritative_absence: _Optional[bool] = ..., slot_zero_ms: _Optional[int] = ..., safe_zone_slots: _Optional[int] = ...) -> None: ...

class Ratio(_message.Message):
    __slots__ = ("numerator", "denominator")
    NUMERATOR_FIELD_NUMBER: _ClassVar[int]
    DENOMINATOR_FIELD_NUMBER: _ClassVar[int]
    numerator: int
    denominator: int
    def __init__(self, numerator: _Optional[int] = ..., denominator: _Optional[int] = ...) -> None: ...

class ExecutionUnits(_message.Message):
    __slots__ = ("memory", "steps")
    MEMORY_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    memory: int
    steps: int
    def __init__(self, memory: _Optional[int] = ..., steps: _Optional[int] = ...) -> None: ...

class ProtocolParameters(_message.Message):
    __slots__ = ("fee_per_byte_lovelace", "fee_fixed_lovelace", "max_tx_bytes", "max_value_bytes", "utxo_cost_per_byte_lovelace", "key_deposit_lovelace", "pool_deposit_lovelace", "drep_deposit_lovelace", "gov_action_deposit_lovelace", "collateral_percent", "max_collateral_inputs", "memory_price", "step_price", "max_tx_execution_units", "reference_script_byte_price", "plutus_v1_cost_model", "plutus_v2_cost_model", "plutus_v3_cost_model")
    FEE_PER_BYTE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    FEE_FIXED_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    MAX_TX_BYTES_FIELD_NUMBER: _ClassVar[int]
    MAX_VALUE_BYTES_FIELD_NUMBER: _ClassVar[int]
    UTXO_COST_PER_BYTE_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    KEY_DEPOSIT_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    POOL_DEPOSIT_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    DREP_DEPOSIT_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    GOV_ACTION_DEPOSIT_LOVELACE_FIELD_NUMBER: _ClassVar[int]
    COLLATERAL_PERCENT_FIELD_NUMBER: _ClassVar[int]
    MAX_COLLATERAL_INPUTS_FIELD_NUMBER: _ClassVar[int]
    MEMORY_PRICE_FIELD_NUMBER: _ClassVar[int]
    STEP_PRICE_FIELD_NUMBER: _ClassVar[int]
    MAX_TX_EXECUTION_UNITS_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_SCRIPT_BYTE_PRICE_FIELD_NUMBER: _ClassVar[int]
    PLUTUS_V1_COST_MODEL_FIELD_NUMBER: _ClassVar[int]
    PLUTUS_V2_COST_MODEL_FIELD_NUMBER: _ClassVar[int]
    PLUTUS_V3_COST_MODEL_FIELD_NUMBER: _ClassVar[int]
    fee_per_byte_lovelace: int
    fee_fixed_lovelace: int
    max_tx_bytes: int
    max_value_bytes: int
    utxo_cost_per_byte_lovelace: int
    key_deposit_lovelace: int
    pool_deposit_lovelace: int
    drep_deposit_lovelace: int
    gov_action_deposit_lovelace: int
    collateral_percent: int
    max_collateral_inputs: int
    memory_price: Ratio
    step_price: Ratio
    max_tx_execution_units: ExecutionUnits
    reference_script_byte_price: Ratio
    plutus_v1_cost_model: _containers.RepeatedScalarFieldContainer[int]
    plutus_v2_cost_model: _containers.RepeatedScalarFieldContainer[int]
    plutus_v3_cost_model: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, fee_per_byte_lovelace: _Optional[int] = ..., fee_fixed_lovelace: _Optional[int] = ..., max_tx_bytes: _Optional[int] = ..., max_value_bytes: _Optional[int] = ..., utxo_cost_per_byte_lovelace: _Optional[int] = ..., key_deposit_lovelace: _Optional[int] = ..., pool_deposit_lovelace: _Optional[int] = ..., drep_deposit_lovelace: _Optional[int] = ..., gov_action_deposit_lovelace: _Optional[int] = ..., collateral_percent: _Optional[int] = ..., max_collateral_inputs: _Optional[int] = ..., memory_price: _Optional[_Union[Ratio, _Mapping]] = ..., step_price: _Optional[_Union[Ratio, _Mapping]] = ..., max_tx_execution_units: _Optional[_Union[ExecutionUnits, _Mapping]] = ..., reference_script_byte_price: _Optional[_Union[Ratio, _Mapping]] = ..., plutus_v1_cost_model: _Optional[_Iterable[int]] = ..., plutus_v2_cost_model: _Optional[_Iterable[int]] = ..., plutus_v3_cost_model: _Optional[_Iterable[int]] = ...) -> None: ...

class Submission(_message.Message):
    __slots__ = ("accepted", "rejected", "unknown", "busy")
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    BUSY_FIELD_NUMBER: _ClassVar[int]
    accepted: str
    rejected: str
    unknown: str
    busy: str
    def __init__(self, accepted: _Optional[str] = ..., rejected: _Optional[str] = ..., unknown: _Optional[str] = ..., busy: _Optional[str] = ...) -> None: ...

class Observation(_message.Message):
    __slots__ = ("block", "invalid", "in_mempool")
    BLOCK_FIELD_NUMBER: _ClassVar[int]
    INVALID_FIELD_NUMBER: _ClassVar[int]
    IN_MEMPOOL_FIELD_NUMBER: _ClassVar[int]
    block: _chain_pb2.BlockRef
    invalid: bool
    in_mempool: bool
    def __init__(self, block: _Optional[_Union[_chain_pb2.BlockRef, _Mapping]] = ..., invalid: _Optional[bool] = ..., in_mempool: _Optional[bool] = ...) -> None: ...

class BlockRange(_message.Message):
    __slots__ = ("from_height", "limit")
    FROM_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    from_height: int
    limit: int
    def __init__(self, from_height: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class Blocks(_message.Message):
    __slots__ = ("blocks",)
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    blocks: _containers.RepeatedCompositeFieldContainer[Block]
    def __init__(self, blocks: _Optional[_Iterable[_Union[Block, _Mapping]]] = ...) -> None: ...

class Block(_message.Message):
    __slots__ = ("hash", "height", "slot", "previous_hash", "tx_hashes")
    HASH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_HASH_FIELD_NUMBER: _ClassVar[int]
    TX_HASHES_FIELD_NUMBER: _ClassVar[int]
    hash: str
    height: int
    slot: int
    previous_hash: str
    tx_hashes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, hash: _Optional[str] = ..., height: _Optional[int] = ..., slot: _Optional[int] = ..., previous_hash: _Optional[str] = ..., tx_hashes: _Optional[_Iterable[str]] = ...) -> None: ...

class HistoryQuery(_message.Message):
    __slots__ = ("address", "from_height", "since_ms", "through")
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    FROM_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SINCE_MS_FIELD_NUMBER: _ClassVar[int]
    THROUGH_FIELD_NUMBER: _ClassVar[int]
    address: str
    from_height: int
    since_ms: int
    through: _chain_pb2.BlockRef
    def __init__(self, address: _Optional[str] = ..., from_height: _Optional[int] = ..., since_ms: _Optional[int] = ..., through: _Optional[_Union[_chain_pb2.BlockRef, _Mapping]] = ...) -> None: ...

class History(_message.Message):
    __slots__ = ("tx_hashes", "behind")
    TX_HASHES_FIELD_NUMBER: _ClassVar[int]
    BEHIND_FIELD_NUMBER: _ClassVar[int]
    tx_hashes: _containers.RepeatedScalarFieldContainer[str]
    behind: bool
    def __init__(self, tx_hashes: _Optional[_Iterable[str]] = ..., behind: _Optional[bool] = ...) -> None: ...

class EvaluationQuery(_message.Message):
    __slots__ = ("tx_cbor_hex", "utxos")
    TX_CBOR_HEX_FIELD_NUMBER: _ClassVar[int]
    UTXOS_FIELD_NUMBER: _ClassVar[int]
    tx_cbor_hex: str
    utxos: _containers.RepeatedCompositeFieldContainer[ResolvedUtxo]
    def __init__(self, tx_cbor_hex: _Optional[str] = ..., utxos: _Optional[_Iterable[_Union[ResolvedUtxo, _Mapping]]] = ...) -> None: ...

class ResolvedUtxo(_message.Message):
    __slots__ = ("utxo", "reference_script")
    UTXO_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_SCRIPT_FIELD_NUMBER: _ClassVar[int]
    utxo: _chain_pb2.Utxo
    reference_script: _chain_pb2.Script
    def __init__(self, utxo: _Optional[_Union[_chain_pb2.Utxo, _Mapping]] = ..., reference_script: _Optional[_Union[_chain_pb2.Script, _Mapping]] = ...) -> None: ...

class Evaluation(_message.Message):
    __slots__ = ("costs", "failure")
    COSTS_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    costs: _containers.RepeatedCompositeFieldContainer[RedeemerCost]
    failure: str
    def __init__(self, costs: _Optional[_Iterable[_Union[RedeemerCost, _Mapping]]] = ..., failure: _Optional[str] = ...) -> None: ...

class RedeemerCost(_message.Message):
    __slots__ = ("purpose", "index", "units")
    PURPOSE_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    purpose: RedeemerPurpose
    index: int
    units: ExecutionUnits
    def __init__(self, purpose: _Optional[_Union[RedeemerPurpose, str]] = ..., index: _Optional[int] = ..., units: _Optional[_Union[ExecutionUnits, _Mapping]] = ...) -> None: ...
