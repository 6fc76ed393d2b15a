"""Windows' event loop, with listeners that outlive a reset connection.

asyncio closes a listening socket when one accept fails (python/cpython#93821), and an accept fails
whenever a client resets its connection too early.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

# For a failure that is not one client's, such as a shortage of sockets.
_RETRY_SECONDS = 0.05
# Windows' numbers for a connection that was reset, aborted or is gone.
_CLIENT_LEFT = (59, 64, 1236, 10053, 10054, 10057)


def new_event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_log_unless_a_client_left)
    return loop


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one(listener))

    async def _accept_one(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if error.winerror not in _CLIENT_LEFT:
                    await asyncio.sleep(_RETRY_SECONDS)


def _log_unless_a_client_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if getattr(context.get("exception"), "winerror", None) not in _CLIENT_LEFT:
        loop.default_exception_handler(context)
