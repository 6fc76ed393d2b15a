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


async def test_an_urgent_job_goes_ahead_of_those_that_wait():
    pool, order, gate = Pool(1, ThreadPoolExecutor), [], threading.Event()

    def work(name):
        gate.wait()
        order.append(name)

    jobs = asyncio.gather(*(pool.run(work, name, urgent=name == "U") for name in "abcU"))
    await asyncio.sleep(0)
    gate.set()
    await jobs
    pool.close()
    assert "".join(order) == "aUbc"


async def test_a_job_that_the_spare_worker_is_slow_with_goes_to_another(monkeypatch):
    monkeypatch.setattr("server.runtime.workers.SPARE_SECONDS", 0.01)
    pool = Pool(1, ThreadPoolExecutor, spare=True)
    first, stuck = threading.Event(), threading.Event()
    tries = []

    def work():
        tries.append(threading.current_thread())
        if len(tries) == 1:
            first.set()
            stuck.wait()
        return len(tries)

    assert await asyncio.gather(pool.run(first.wait), pool.run(work)) == [True, 2]
    stuck.set()
    pool.close()
    assert tries[0] is not tries[1]
