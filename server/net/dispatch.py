"""One connection's frames: decode, check, hand to a handler, reply."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping

from pydantic import ValidationError
from websockets.frames import CloseCode

from protocol import codec
from protocol.base import Error, Message
from protocol.codec import Frame
from protocol.errors import Code, Refusal
from protocol.text import printable
from server.errors import bad_request
from server.handlers.base import Handler, Role
from server.runtime.rates import Rate, RatePerKey
from server.runtime.websocket import Closed
from server.services import Services
from server.sessions.session import MANAGER, Session
from store.errors import StoreError

_SLOW_REQUESTS_AT_ONCE = 4
# A client that goes on regardless after this many refusals is flooding.
_REFUSALS_BEFORE_CLOSING = 1000

log = logging.getLogger(__name__)


class Dispatcher:
    __slots__ = (
        "_handlers",
        "_rate",
        "_refusals",
        "_services",
        "_session",
        "_shared_rate",
        "_slow",
    )

    def __init__(
        self,
        services: Services,
        handlers: Mapping[str, Handler],
        session: Session,
        shared_rate: RatePerKey,
    ) -> None:
        per_second = services.config.limits.messages_per_second
        self._services = services
        self._handlers = handlers
        self._session = session
        self._rate = Rate(per_second, 2 * per_second)
        self._refusals = Rate(per_second, _REFUSALS_BEFORE_CLOSING)
        self._shared_rate = shared_rate
        self._slow = 0

    async def run(self) -> None:
        session, online = self._session, self._services.presence.by_number
        sign_in_by: asyncio.TimerHandle | None = None
        try:
            while True:
                if session.signed_in is None:
                    sign_in_by = sign_in_by or asyncio.get_running_loop().call_later(
                        self._services.config.limits.sign_in_seconds, self._close_if_nameless
                    )
                elif sign_in_by:
                    sign_in_by.cancel()
                    sign_in_by = None
                data = await session.socket.receive()
                if (account := session.signed_in) and len(online[account.number]) > 1:
                    await self._take_turn(account.number)
                # What follows a close is read and dropped, so that the client's close gets through.
                if not session.closed and (answering := self._receive(data)):
                    await answering
        except Closed:
            pass
        finally:
            if sign_in_by:
                sign_in_by.cancel()
            session.closed = True
            self._services.presence.sign_out(session)

    async def _take_turn(self, number: int) -> None:
        """A player's connections share one connection's rate, so more of them win no more time."""
        if seconds := self._shared_rate.of(number).seconds_to_wait():
            await asyncio.sleep(seconds)

    def _receive(self, data: bytes | str) -> Awaitable[None] | None:
        """Returns what is left to do before the next frame."""
        try:
            frame = codec.decode(data)
        except codec.BadFrame as error:
            self._close(str(error), CloseCode.UNSUPPORTED_DATA)
            return None
        assert isinstance(data, bytes)
        request_id = frame.pop("id", None)
        if type(request_id) is not int:
            self._close("a request needs an integer id", CloseCode.UNSUPPORTED_DATA)
            return None
        try:
            handler = self._handler_for(data, frame)
        except Refusal as refusal:
            self._reply(request_id, _error(refusal))
            return None
        answering = self._answer(handler, request_id, frame)
        if not handler.slow:
            return answering
        self._slow += 1
        self._services.tasks.start(answering)
        return None

    def _handler_for(self, data: bytes, frame: Frame) -> Handler:
        if not self._rate.allows():
            if not self._refusals.allows():
                self._close("too many requests", CloseCode.POLICY_VIOLATION)
            raise Refusal(Code.RATE_LIMITED, "Too many requests. Slow down a little.")
        nesting = self._services.config.limits.nesting
        if codec.is_too_deep(data, frame, nesting):
            raise Refusal(Code.BAD_REQUEST, f"A request may nest at most {nesting} deep.")
        kind = frame.pop("type", None)
        handler = self._handlers.get(kind) if isinstance(kind, str) else None
        if handler is None:
            raise Refusal(
                Code.BAD_REQUEST, f"This server knows no request {printable(str(kind))[:40]}."
            )
        if handler.role is not Role.ANYONE:
            role = self._session.account.role
            if handler.role is Role.MANAGER and role != MANAGER:
                raise Refusal(Code.FORBIDDEN, "Only a manager can do that.")
        if handler.slow and self._slow >= _SLOW_REQUESTS_AT_ONCE:
            raise Refusal(Code.RATE_LIMITED, "Wait for your earlier requests to finish.")
        return handler

    async def _answer(self, handler: Handler, request_id: int, frame: Frame) -> None:
        session = self._session
        try:
            try:
                request = handler.request.model_validate(frame)
            except ValidationError as error:
                raise bad_request(error) from error
            self._reply(request_id, await handler.handle(self._services, session, request))
            return
        except Refusal as refusal:
            log.debug("%s: %s refused as %s", session, handler.request.type, refusal.code)
            failure = _error(refusal)
        except StoreError as error:
            log.error("%s: %s was not stored: %s", session, handler.request.type, error)
            message = f"The server could not save that ({error}). Nothing changed; try again."
            failure = Error(code=Code.UNAVAILABLE.value, message=message)
        except Exception:
            log.exception("%s: %s failed", session, handler.request.type)
            message = "The server hit a fault. Its log has the details."
            failure = Error(code=Code.UNAVAILABLE.value, message=message)
        finally:
            self._slow -= handler.slow
        self._reply(request_id, failure)

    def _reply(self, request_id: int, reply: Message | Frame) -> None:
        frame = reply if isinstance(reply, dict) else reply.to_frame()
        frame["id"] = request_id
        data = codec.encode(frame)
        if len(data) > codec.MAX_REPLY_BYTES:
            raise ValueError(f"a {frame['type']} reply of {len(data)} bytes")
        self._session.send_bytes(data)

    def _close_if_nameless(self) -> None:
        if self._session.signed_in is None and not self._session.projector:
            self._close("no sign-in within the time allowed", CloseCode.POLICY_VIOLATION)

    def _close(self, reason: str, code: CloseCode) -> None:
        log.info("%s closed: %s", self._session, reason)
        self._session.close(reason, code)


def _error(refusal: Refusal) -> Error:
    return Error(code=str(refusal.code), message=refusal.message, state=refusal.state)
