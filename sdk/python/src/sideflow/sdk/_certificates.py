from ._cbor import as_list, as_unsigned

# By the number that a certificate starts with, under the names in Conway's CDDL.
_KINDS = {
    0: "stake_registration",
    1: "stake_deregistration",
    2: "stake_delegation",
    3: "pool_registration",
    4: "pool_retirement",
    7: "reg_cert",
    8: "unreg_cert",
    9: "vote_deleg_cert",
    10: "stake_vote_deleg_cert",
    11: "stake_reg_deleg_cert",
    12: "vote_reg_deleg_cert",
    13: "stake_vote_reg_deleg_cert",
    14: "auth_committee_hot_cert",
    15: "resign_committee_cold_cert",
    16: "reg_drep_cert",
    17: "unreg_drep_cert",
    18: "update_drep_cert",
}
# Where in its list a certificate states its deposit.
_DEPOSIT_PLACES = {
    "reg_cert": 2,
    "reg_drep_cert": 2,
    "stake_reg_deleg_cert": 3,
    "vote_reg_deleg_cert": 3,
    "stake_vote_reg_deleg_cert": 4,
}
# These two state none, so they count as on the public networks. An update of a pool pays none, but looks the same.
_UNSTATED_DEPOSITS_LOVELACE = {"stake_registration": 2_000_000, "pool_registration": 500_000_000}


def read_certificate(item: object) -> tuple[str, int]:
    """Gives its kind, and its deposit in lovelace."""
    number = as_unsigned(as_list(item, "a certificate", at_least=1)[0], "a certificate's kind")
    if number not in _KINDS:
        raise ValueError(f"a certificate is of the unknown kind {number}")
    kind = _KINDS[number]
    if place := _DEPOSIT_PLACES.get(kind):
        return kind, as_unsigned(as_list(item, "a certificate", at_least=place + 1)[place], "a certificate's deposit")
    return kind, _UNSTATED_DEPOSITS_LOVELACE.get(kind, 0)
