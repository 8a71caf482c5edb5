"""Shares a blocking client with forked workers, as gunicorn's --preload does. Usage: forking.py ADDRESS TOKEN PARENT

PARENT says what the parent has done with the client before it forks: `unused`, `used`, or `busy` in another thread.
"""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc

from sideflow.sdk import BlockingClient, error_detail
from sideflow.v1.run_pb2 import GetRunRequest

address, token, parent = sys.argv[1:]
client = BlockingClient(address, token=token)
get_run = client.runs.GetRun


def check(number):
    """The refusal names the run, which shows that the answer is this call's own."""
    run_id = f"none-{os.getpid()}-{number}"
    try:
        get_run(GetRunRequest(run_id=run_id), timeout=20)
    except grpc.RpcError as error:
        if (detail := error_detail(error)) and run_id in detail.message:
            return
        raise
    raise AssertionError(f"{run_id} was found")


def check_many():
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(check, range(20)))


if parent != "unused":
    check_many()
if parent == "busy":
    batches = client.follow_all_runs()
    next(batches)
    threading.Thread(target=list, args=[batches], daemon=True).start()

workers = []
for _ in range(3):
    if (pid := os.fork()) == 0:
        signal.alarm(30)
        check_many()
        client.close()
        sys.exit()
    workers.append(pid)
check_many()
assert [os.waitpid(pid, 0)[1] for pid in workers] == [0, 0, 0]
check_many()
