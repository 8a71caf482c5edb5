"""Prints a run's events until it ends, across restarts of the sidecar. Usage: python consumer.py ADDRESS RUN_ID"""

import asyncio
import sys

from sideflow.sdk import Client
from sideflow.v1.event_pb2 import EventType

TYPE_NAMES = {number: name.removeprefix("EVENT_TYPE_") for name, number in EventType.items()}


async def main(address: str, run_id: str) -> None:
    async with Client(address) as client:
        async for event in client.follow_run(run_id):
            subjects = filter(None, [event.node_id, event.edge_id, event.step_id, event.transaction_hash])
            print(event.sequence, TYPE_NAMES.get(event.type, event.type), *subjects, flush=True)


asyncio.run(main(*sys.argv[1:]))
