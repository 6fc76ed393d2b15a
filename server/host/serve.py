"""A server's life: from its configuration to a clean stop."""

import asyncio
import logging
import multiprocessing
import signal
import sys
from contextlib import AsyncExitStack

import portable.loop
from protocol.local import server_folder
from server.config import Config
from server.host.advertise import Advertiser
from server.net.listener import Listener
from server.net.tls import load_tls
from server.runtime.backups import keep_daily_backups
from server.runtime.data_folder import store_path
from server.runtime.gc import collect_in_small_steps
from server.services import open_services

# A private server's wait for its first client, and for another after its last.
_FIRST_CLIENT_SECONDS = 30
_LAST_CLIENT_SECONDS = 3

log = logging.getLogger(__name__)


def run_server(config: Config, *, private: bool, lan: bool, web: bool, ssh: bool) -> None:
    """Serve until stopped. The caller holds the data folder."""
    try:
        portable.loop.run(_serve(config, private, lan, web, ssh))
    finally:
        # One in the middle of a long job would keep this process from ending.
        for worker in multiprocessing.active_children():
            worker.terminate()


async def _serve(config: Config, private: bool, lan: bool, web: bool, ssh: bool) -> None:
    stop = _stop_on_signals()
    host = config.server.host
    async with AsyncExitStack() as running:
        services = await running.enter_async_context(open_services(config, store_path()))
        tls = (
            load_tls(config.server, services.identity, server_folder())
            if config.server.tls
            else None
        )
        listener = Listener(services, tls, private=private)
        listener.on_make_way = stop.set
        running.push_async_callback(listener.close)
        await listener.start(host, config.server.port)
        services.tasks.start(collect_in_small_steps(lambda: len(listener.sessions)))
        services.tasks.start(keep_daily_backups(services.database.path))
        if private:
            _leave_with_last_client(listener, stop)

        hosting = Advertiser(services, listener, private=private, lan=lan)
        await running.enter_async_context(hosting.open(web=web, ssh=ssh))
        await stop.wait()
        log.info("stopping")


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


def _leave_with_last_client(listener: Listener, stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    leaving = loop.call_later(_FIRST_CLIENT_SECONDS, stop.set)

    def reconsider() -> None:
        nonlocal leaving
        leaving.cancel()
        if not listener.sessions:
            leaving = loop.call_later(_LAST_CLIENT_SECONDS, stop.set)

    listener.on_sessions_changed = reconsider
