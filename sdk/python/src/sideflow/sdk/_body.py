"""Reads what a transaction does from its body alone, by Conway's CDDL, so that a signer need not trust the sidecar."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from ._addresses import address_text, is_script_address
from ._cbor import as_bytes, as_fields, as_integer, as_list, as_map, as_unsigned, decode_cbor
from ._certificates import read_certificate


@dataclass(frozen=True)
class Value:
    lovelace: int
    tokens: Mapping[str, int]
    """Quantities by unit, which is the policy id followed by the asset name, in hex."""


@dataclass(frozen=True)
class Output(Value):
    address: str
    has_datum: bool
    is_own: bool
    """It goes to the signer's `address` or one of its `own_addresses`, and is not locked there by a script's datum."""


@dataclass(frozen=True)
class Body:
    """What a transaction does, as the kit has read it from the bytes that it will sign."""

    inputs: tuple[str, ...]
    """The outputs that it spends, as `HASH#INDEX`. A body does not say what they hold."""
    outputs: tuple[Output, ...]
    fee_lovelace: int
    deposit_lovelace: int
    """Of certificates and proposals. Refunds are not subtracted."""
    donation_lovelace: int
    collateral_lovelace: int
    """What is forfeited if a script fails."""
    withdrawals: Mapping[str, int]
    """Lovelace by stake address."""
    mint: Mapping[str, int]
    """Quantities by unit. A burn is negative."""
    certificates: tuple[str, ...]
    """Their kinds, such as `stake_delegation`."""
    proposal_count: int
    vote_count: int
    valid_to_slot: int | None
    """The first slot in which it can no longer be included, or `None` if it never expires."""
    outflow: Value
    """The most that it can cost the signer, whatever its inputs hold: the outputs that are not own, the fee, deposits,
    donation and burns, or else the collateral if that is more."""


class _Field(IntEnum):
    INPUTS = 0
    OUTPUTS = 1
    FEE = 2
    VALID_TO = 3
    CERTIFICATES = 4
    WITHDRAWALS = 5
    METADATA_HASH = 7
    VALID_FROM = 8
    MINT = 9
    SCRIPT_DATA_HASH = 11
    COLLATERAL_INPUTS = 13
    REQUIRED_SIGNERS = 14
    NETWORK = 15
    COLLATERAL_RETURN = 16
    TOTAL_COLLATERAL = 17
    REFERENCE_INPUTS = 18
    VOTES = 19
    PROPOSALS = 20
    CURRENT_TREASURY = 21
    DONATION = 22


class _OutputField(IntEnum):
    ADDRESS = 0
    VALUE = 1
    DATUM = 2
    SCRIPT = 3


def read_body(body_cbor: bytes, own_addresses: Container[str]) -> Body:
    """Raises a `ValueError` unless it understands the whole body."""
    fields = as_fields(decode_cbor(body_cbor), "the body", set(_Field))
    if _Field.COLLATERAL_INPUTS in fields and _Field.TOTAL_COLLATERAL not in fields:
        raise ValueError("it puts up collateral and does not say how much")
    outputs = [_read_output(item, own_addresses) for item in as_list(fields.get(_Field.OUTPUTS), "the output list")]
    certificates = [
        read_certificate(item) for item in as_list(fields.get(_Field.CERTIFICATES, ()), "the certificate list")
    ]
    proposals = [
        as_list(item, "a proposal", at_least=1)
        for item in as_list(fields.get(_Field.PROPOSALS, ()), "the proposal list")
    ]
    ballots = as_map(fields.get(_Field.VOTES, {}), "the vote map").values()
    fee = as_unsigned(fields.get(_Field.FEE), "the fee")
    deposit = sum(lovelace for _, lovelace in certificates)
    deposit += sum(as_unsigned(proposal[0], "a proposal's deposit") for proposal in proposals)
    donation = as_unsigned(fields.get(_Field.DONATION, 0), "the donation")
    collateral = as_unsigned(fields.get(_Field.TOTAL_COLLATERAL, 0), "the collateral")
    mint = _read_tokens(fields.get(_Field.MINT, {}), as_integer)
    burnt = {unit: -quantity for unit, quantity in mint.items() if quantity < 0}
    returned = (
        [_read_output(fields[_Field.COLLATERAL_RETURN], own_addresses)] if _Field.COLLATERAL_RETURN in fields else []
    )
    return Body(
        inputs=tuple(_read_input(item) for item in as_list(fields.get(_Field.INPUTS), "the input list")),
        outputs=tuple(outputs),
        fee_lovelace=fee,
        deposit_lovelace=deposit,
        donation_lovelace=donation,
        collateral_lovelace=collateral,
        withdrawals=_read_withdrawals(fields.get(_Field.WITHDRAWALS, {})),
        mint=mint,
        certificates=tuple(kind for kind, _ in certificates),
        proposal_count=len(proposals),
        vote_count=sum(len(as_map(ballot, "a ballot")) for ballot in ballots),
        valid_to_slot=as_unsigned(fields[_Field.VALID_TO], "the expiry") if _Field.VALID_TO in fields else None,
        # Only one of the two happens: the transaction succeeds, or a script fails.
        outflow=_larger(_loss(outputs, Value(fee + deposit + donation, burnt)), _loss(returned, Value(collateral, {}))),
    )


def _loss(outputs: Iterable[Output], costs: Value) -> Value:
    """The ledger balances every transaction, so whatever does not come back to the signer goes to one of these.

    Withdrawals, refunds and mints are the signer's to keep, so they are not subtracted.
    """
    values = [costs, *(output for output in outputs if not output.is_own)]
    tokens: Counter[str] = Counter()
    for value in values:
        tokens.update(value.tokens)
    return Value(sum(value.lovelace for value in values), tokens)


def _larger(a: Value, b: Value) -> Value:
    return Value(max(a.lovelace, b.lovelace), dict(Counter(a.tokens) | Counter(b.tokens)))


def _read_input(item: object) -> str:
    tx_hash, index, *_ = as_list(item, "an input", at_least=2)
    return f"{as_bytes(tx_hash, 'a hash').hex()}#{as_unsigned(index, 'an index')}"


def _read_output(item: object, own_addresses: Container[str]) -> Output:
    # The older form is a list, whose places match the keys of the newer one.
    fields = as_fields(dict(enumerate(item)) if isinstance(item, tuple) else item, "an output", set(_OutputField))
    address_bytes = as_bytes(fields.get(_OutputField.ADDRESS), "an output's address")
    address = address_text(address_bytes)
    value = fields.get(_OutputField.VALUE)
    lovelace, tokens, *_ = as_list(value, "a value", at_least=2) if isinstance(value, tuple) else (value, {})
    has_datum = _OutputField.DATUM in fields
    return Output(
        address=address,
        lovelace=as_unsigned(lovelace, "an output's amount"),
        tokens=_read_tokens(tokens, as_unsigned),
        has_datum=has_datum,
        # At a script, the datum may say who can spend the output.
        is_own=address in own_addresses and not (has_datum and is_script_address(address_bytes)),
    )


def _read_tokens(item: object, as_quantity: Callable[[object, str], int]) -> dict[str, int]:
    return {
        (as_bytes(policy, "a policy id") + as_bytes(name, "an asset name")).hex(): as_quantity(quantity, "a quantity")
        for policy, assets in as_map(item, "a map of policies").items()
        for name, quantity in as_map(assets, "a map of assets").items()
    }


def _read_withdrawals(item: object) -> dict[str, int]:
    return {
        address_text(as_bytes(account, "a stake address")): as_unsigned(lovelace, "a withdrawal")
        for account, lovelace in as_map(item, "the map of withdrawals").items()
    }
