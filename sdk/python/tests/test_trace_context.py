import json

import pytest

from sideflow.sdk import completed, traceparent
from sideflow.v1.host_pb2 import ExecuteCallback

EXECUTE = ExecuteCallback(action_type="act", node_json="{}", inputs_json="{}")


def plain(_):
    return completed({"seen": traceparent()})


async def asynchronous(action):
    return plain(action)


@pytest.mark.parametrize("executor", [plain, asynchronous])
async def test_each_callback_sees_its_own_trace_context(sidecar, host, client, executor):
    host.executor("act")(executor)
    async with host.attach(client):
        for sent in ["00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01", ""]:
            answer = await sidecar.ask(execute=EXECUTE, traceparent=sent)
            assert json.loads(answer.executed.result.output_json) == {"seen": sent}
