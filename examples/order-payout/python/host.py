"""Checks orders and signs their payments. Usage: python host.py ADDRESS KEY_FOLDER"""

import asyncio
import sys
from pathlib import Path

from keys import load_signer

from sideflow.sdk import Action, Client, Host, Result, completed

MIN_LOVELACE = 2_000_000
MAX_LOVELACE = 500_000_000

address, key_folder = sys.argv[1:]
treasury = load_signer(Path(key_folder), "treasury")
staging = load_signer(Path(key_folder), "staging")

host = Host("order-payout")
host.add_resource("account://treasury", treasury)
host.add_resource("account://staging", staging)


# An action may be delivered again. One that changes something should pass `action.idempotency_key` along.
@host.executor("check-order")
def check_order(action: Action) -> Result:
    payable = MIN_LOVELACE <= action.inputs["lovelace"] <= MAX_LOVELACE
    print(f"Order {action.inputs['orderId']} is {'payable' if payable else 'outside the limits'}", flush=True)
    return completed({"payable": payable, "staging": staging.address})


async def main() -> None:
    async with Client(address) as client, host.attach(client) as attachment:
        await attachment.host_id()
        print(f"Attached. The treasury is {treasury.address}", flush=True)
        await attachment.wait_closed()


asyncio.run(main())
