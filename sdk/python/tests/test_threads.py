import asyncio
import threading

import pytest

from sideflow.sdk._threads import Threads


async def test_functions_run_side_by_side_on_threads_that_are_used_again_and_end():
    threads, meeting = Threads(), threading.Barrier(20)

    def meet():
        meeting.wait()
        return threading.current_thread()

    first, second = [set(await asyncio.gather(*(threads.run(meet) for _ in range(20)))) for _ in range(2)]
    assert first == second
    threads.close()
    for thread in first:
        thread.join()


async def test_each_caller_gets_its_own_result_or_exception():
    threads = Threads()
    outcomes = await asyncio.gather(*(threads.run(lambda n=n: 600 // n) for n in range(100)), return_exceptions=True)
    assert isinstance(outcomes[0], ZeroDivisionError)
    assert outcomes[1:] == [600 // n for n in range(1, 100)]
    threads.close()


async def test_a_cancelled_caller_waits_for_its_function():
    threads, release = Threads(), threading.Event()
    caller = asyncio.create_task(threads.run(release.wait))
    await threads.run(int)
    caller.cancel()
    await threads.run(int)
    assert not caller.done()
    release.set()
    with pytest.raises(asyncio.CancelledError):
        await caller
    threads.close()
