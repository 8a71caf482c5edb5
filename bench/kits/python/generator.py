"""The load generator, as bench/support/load.ts and workload.ts define it. Usage: generator.py ADDRESS

It takes loads on standard input and prints their outcomes. A wrong result ends the process.
"""

import asyncio
import itertools
import json
import math
import sys
import time
from collections.abc import Sequence

from google.protobuf.duration_pb2 import Duration

from sideflow.sdk import Client, JsonObject
from sideflow.v1.workflow_pb2 import (
    RegisterWorkflowRequest,
    StartWorkflowRequest,
    StartWorkflowResponse,
    StartWorkflowsRequest,
)

NAME = "bench"
STEPS = 3
WAIT = Duration(seconds=60)
ACTION = {"actionType": "step", "inputs": {"order": "context.order", "step": "context.step"}}
LINES = [
    {
        "sku": f"SKU-{1000 + line}",
        "name": f"Article number {line} of the catalogue",
        "quantity": line + 1,
        "price": 1250 + line,
        "taxed": line % 2 == 0,
    }
    for line in range(10)
]

serials = itertools.count(1)


def document() -> str:
    actions: list[JsonObject] = [{"id": f"n{step}", "type": "action", "config": ACTION} for step in range(STEPS)]
    nodes: list[JsonObject] = [{"id": "start", "type": "start"}, *actions, {"id": "end", "type": "end"}]
    edges = [
        {"id": f"e{index}", "source": source["id"], "target": target["id"]}
        for index, (source, target) in enumerate(itertools.pairwise(nodes))
    ]
    return json.dumps({"id": NAME, "name": NAME, "nodes": nodes, "edges": edges})


def context_for(serial: int) -> JsonObject:
    return {"order": {"serial": serial, "customer": "customer-4711", "currency": "EUR", "lines": LINES}, "step": 0}


def context_of(response: StartWorkflowResponse) -> object:
    return json.loads(response.run.workflow.instance_json)["context"]


async def run(client: Client, contexts: Sequence[JsonObject]) -> list[object]:
    """Starts one workflow for each context, and gives their final contexts."""
    starts = [
        StartWorkflowRequest(
            name=NAME, context_json=json.dumps(context, separators=(",", ":")), wait=WAIT, omit_history=True
        )
        for context in contexts
    ]
    if len(starts) == 1:
        return [context_of(await client.workflows.StartWorkflow(starts[0]))]
    results = (await client.workflows.StartWorkflows(StartWorkflowsRequest(starts=starts))).results
    return [context_of(result.started) if result.HasField("started") else result for result in results]


async def apply_load(client: Client, *, in_flight: int, duration_ms: float, batch: int) -> JsonObject:
    latencies_ms: list[float] = []
    start_ms = now_ms()

    async def caller() -> None:
        while True:
            contexts = [context_for(serial) for serial in itertools.islice(serials, batch)]
            called_ms = now_ms()
            results = await run(client, contexts)
            latencies_ms.append(now_ms() - called_ms)
            for context, result in zip(contexts, results, strict=True):
                if result != context | {"step": STEPS}:
                    raise ValueError(f"Workflow {context['order']['serial']} gave a wrong result: {result}")
            if now_ms() - start_ms >= duration_ms:
                return

    await asyncio.gather(*(caller() for _ in range(in_flight)))
    workflows = len(latencies_ms) * batch
    return {
        "workflows": workflows,
        "perSecond": 1000 * workflows / (now_ms() - start_ms),
        "p50Ms": quantile(latencies_ms, 0.5),
        "p99Ms": quantile(latencies_ms, 0.99),
    }


def now_ms() -> float:
    return time.perf_counter() * 1000


def quantile(samples: Sequence[float], fraction: float) -> float:
    ordered = sorted(samples)
    place = (len(ordered) - 1) * fraction
    return (ordered[math.floor(place)] + ordered[math.ceil(place)]) / 2


async def main() -> None:
    async with Client(sys.argv[1]) as client:
        await client.workflows.RegisterWorkflow(RegisterWorkflowRequest(document=document()))
        while line := await asyncio.to_thread(sys.stdin.readline):
            load = json.loads(line)
            outcome = await apply_load(
                client, in_flight=load["inFlight"], duration_ms=load["durationMs"], batch=load.get("batch", 1)
            )
            print(json.dumps(outcome), flush=True)


asyncio.run(main())
