"""The workload's host, with the kit's default settings. Usage: host.py ADDRESS"""

import sys

from sideflow.sdk import Action, Host, Result, completed

host = Host()


@host.executor("step")
async def step(action: Action) -> Result:
    return completed({"step": action.inputs["step"] + 1})


host.run(sys.argv[1])
