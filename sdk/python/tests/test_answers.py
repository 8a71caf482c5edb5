import asyncio
import sys
from decimal import Decimal
from types import SimpleNamespace

import pytest

from sideflow.sdk import DefaultErrorHandler, FatalError, Listener, RemoteError, Resolution, completed
from sideflow.sdk._chain import has_history
from sideflow.v1 import common_pb2, host_pb2

EXECUTE = host_pb2.ExecuteCallback(action_type="act", node_json="{}", inputs_json="{}")


def raising(exception):
    def function(*_):
        raise exception

    return function


def handle(**error):
    return host_pb2.HandleErrorCallback(handler="handler", instance_json="{}", node_json="{}", error=error)


@pytest.mark.parametrize(
    ("output", "fault"),
    [({1: "one"}, "key 1 is not a string"), ({"x": float("nan")}, "Out of range"), ({"x": Decimal(1)}, "Decimal")],
)
async def test_an_output_that_is_not_json_goes_to_the_sidecar_as_a_fault(host, ask, output, fault):
    host.executor("act")(lambda _: completed(output))
    assert fault in (await ask(execute=EXECUTE)).executed.result.output_fault


@pytest.mark.parametrize(("returned", "result"), [(None, None), ({"total": 1}, common_pb2.NodeResult())])
async def test_a_missing_or_foreign_result_is_passed_on(host, ask, returned, result):
    host.executor("act")(lambda _: returned)
    assert await ask(execute=EXECUTE) == host_pb2.Answer(callback_id="asked", executed={"result": result})


async def test_a_lone_surrogate_is_escaped(host, ask):
    host.executor("act")(lambda _: completed({"text": "é\ud800"}))
    assert (await ask(execute=EXECUTE)).executed.result.output_json == '{"text":"é\\ud800"}'


@pytest.mark.parametrize(
    ("executor", "outcome"),
    [
        (raising(StopIteration()), "thrown"),
        (raising(asyncio.CancelledError()), "thrown"),
        (raising(ValueError("\ud800")), "thrown"),
        (raising(FatalError()), "fatal"),
        (raising(RecursionError()), "fatal"),
        (lambda _: sys.exit(1), "fatal"),
    ],
)
async def test_an_unusual_exception_is_still_answered(host, ask, executor, outcome):
    host.executor("act")(executor)
    assert (await ask(execute=EXECUTE)).WhichOneof("outcome") == outcome


async def test_a_cause_chain_that_loops_is_cut(host, ask):
    error = ValueError("again")
    error.__cause__ = error

    @host.executor("act")
    async def act(_):
        raise error

    thrown, causes = (await ask(execute=EXECUTE)).thrown, 0
    while thrown.HasField("cause"):
        thrown, causes = thrown.cause, causes + 1
    assert causes == 16


@pytest.mark.parametrize("phase", ["ERROR_PHASE_OUTPUT_MAPPING", "ERROR_PHASE_EDGE_CONDITION"])
async def test_a_legacy_handler_gets_the_bare_evaluation_error(host, ask, phase):
    seen = []

    class Handler(DefaultErrorHandler):
        def handle_node_error(self, instance, node, result, exception):
            seen.append(exception)
            return Resolution("RETRY")

    host.add_error_handler("handler", Handler())
    answer = await ask(handle_error=handle(phase=phase, cause={"type": "Fault", "cause": {"message": "inner"}}))
    assert answer.handled.resolution.action == host_pb2.RESOLUTION_ACTION_RETRY
    [exception] = seen
    assert (type(exception), exception.type_name, str(exception.__cause__)) == (RemoteError, "Fault", "inner")


async def test_an_empty_target_reaches_the_sidecar(host, ask):
    host.error_handler("handler")(lambda _: Resolution("FAIL", ""))
    assert (await ask(handle_error=handle())).handled.resolution.HasField("target_node_id")


async def test_a_fatal_fault_comes_out_of_a_listener(host, ask):
    class Fatal(Listener):
        on_workflow_cancelled = raising(MemoryError())

    host.add_listener(Fatal())
    answer = await ask(notify={"call": host_pb2.LISTENER_CALL_WORKFLOW_CANCELLED, "instance_json": "{}"})
    assert answer.fatal.type == "MemoryError"


@pytest.mark.parametrize(
    ("purpose", "ref", "outcome"),
    [
        ("SECRET", "vault://db/main", {"resolved": "exact"}),
        ("SECRET", "vault://db/spare", {"resolved": "longer"}),
        ("PAYLOAD", "vault://tx", {"resolved": "84"}),
        ("PAYLOAD", "vault://db/main", {"declined": {"refused": "This host has no payload for vault://db/main"}}),
    ],
)
async def test_a_reference_finds_its_closest_resolver(host, ask, purpose, ref, outcome):
    host.secret("vault://*")(lambda _: "shorter")
    host.secret("vault://db/*")(lambda _: "longer")
    host.secret("vault://db/main")(lambda _: "exact")
    host.payload("vault://tx")(lambda _: "84")
    answer = await ask(resolve={"purpose": f"RESOLVE_PURPOSE_{purpose}", "ref": ref})
    assert answer == host_pb2.Answer(callback_id="asked", **outcome)


async def test_a_chain_provider_may_answer_with_nothing_and_is_refused_what_it_lacks(host, ask):
    host.set_chain_provider(SimpleNamespace(spender_of=lambda _: ""))
    assert (await ask(chain={"spender_of": {}})).chain.WhichOneof("response") == "spender_of"
    assert "does not answer evaluate" in (await ask(chain={"evaluate": {}})).declined.refused


def test_a_chain_provider_offers_a_history_only_if_it_has_all_three_methods():
    methods = dict.fromkeys(["list_history", "transaction_cbor", "transaction_inputs"], print)
    assert has_history(SimpleNamespace(**methods))
    assert not has_history(SimpleNamespace(tip=print))
    with pytest.raises(TypeError, match="lacks transaction_cbor and transaction_inputs"):
        has_history(SimpleNamespace(list_history=print))
