"""A limit on the frames that are never a request, which the library would take without end."""

import logging

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event

from server.runtime.rates import Rate

_PER_SECOND = 50
_BURST = 1000

log = logging.getLogger(__name__)


class MeteredConnection(ServerConnection):
    """Drops a client that floods it with pings, pongs or fragments.

    The answers to pings that a client never reads, and empty fragments, would pile up in memory.
    """

    _extras: Rate | None = None

    def process_event(self, event: Event) -> None:
        if type(event) is not Frame:
            super().process_event(event)
        elif event.opcode is Opcode.BINARY and event.fin:
            self.recv_messages.put(event)
        elif not self.transport.is_closing():
            self._extras = self._extras or Rate(_PER_SECOND, _BURST)
            if self._extras.allows():
                super().process_event(event)
            else:
                log.info("%s sent a flood of pings or fragments; dropped", self.remote_address[0])
                self.transport.abort()
