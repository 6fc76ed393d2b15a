import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from server.runtime.workers import Pool, process_executor


async def test_a_killed_worker_is_replaced():
    pool = Pool(1, process_executor)
    first = await pool.run(os.getpid)
    psutil.Process(first).kill()
    assert await pool.run(os.getpid) not in (first, os.getpid())
    pool.close()


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs Linux")
async def test_workers_of_every_pool_leave_the_same_core_to_the_server():
    pools = Pool(1, process_executor), Pool(1, process_executor)
    first, second = await asyncio.gather(*(pool.run(os.sched_getaffinity, 0) for pool in pools))
    for pool in pools:
        pool.close()
    assert first == second
    assert len(first) == max(len(os.sched_getaffinity(0)) - 1, 1)


async def test_one_owners_many_jobs_keep_nobody_else_waiting():
    pool, order, gate = Pool(1, ThreadPoolExecutor), [], threading.Event()

    def work(owner):
        gate.wait()
        order.append(owner)

    jobs = asyncio.gather(*(pool.run(work, owner, owner=owner) for owner in "aaabcd"))
    await asyncio.sleep(0)
    gate.set()
    await jobs
    pool.close()
    assert "".join(order) == "abcdaa"
