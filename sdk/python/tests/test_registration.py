from types import SimpleNamespace

import pytest

from sideflow.sdk import Host, completed


def named(action_type):
    return SimpleNamespace(action_type=action_type, execute=lambda _: completed())


async def test_a_list_of_executors_is_copied(host, client, sidecar):
    executors = [named("reserve"), named("ship")]
    host.add_executors(executors)
    executors.clear()
    async with host.attach(client) as attachment:
        await attachment.host_id()
    assert sidecar.hello.action_types == ["reserve", "ship"]


@pytest.mark.parametrize(
    ("executors", "reason"),
    [
        (None, "not iterable"),
        ([named("ship"), None], "Executor 1 is None"),
        ([named(None)], "not blank"),
        ([named(" ")], "not blank"),
        ([named("ship"), named("ship")], "'ship' is registered already"),
    ],
)
def test_a_bad_list_of_executors_is_refused(host, executors, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        host.add_executors(executors)


def test_an_exception_from_an_action_type_comes_out(host):
    class Broken:
        execute = None
        action_type = property(lambda _: 1 // 0)

    with pytest.raises(ZeroDivisionError):
        host.add_executors([Broken()])


def test_a_decorator_without_its_name_is_refused(host):
    with pytest.raises(ValueError, match="must be named by text"):
        host.executor(lambda _: completed())


def test_a_second_provider_and_a_missing_listener_are_refused(host):
    host.provider(lambda _: None)
    with pytest.raises(ValueError, match="provider is registered already"):
        host.provider(lambda _: None)
    with pytest.raises(TypeError, match="None is not a Listener"):
        host.add_listener(None)


async def test_an_offer_after_attaching_is_refused(host, client):
    async with host.attach(client):
        with pytest.raises(RuntimeError, match="too late"):
            host.executor("ship")


@pytest.mark.parametrize("limit", [0, 10_001])
def test_a_concurrency_out_of_range_is_refused(limit):
    with pytest.raises(ValueError, match="from 1 to 10000"):
        Host(max_concurrent=limit)
