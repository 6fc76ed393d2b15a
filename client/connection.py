"""A connection to a Parlour server that mends itself. The clients and bots all use it.

Whatever goes wrong raises `protocol.errors.Refusal`, whose message is written for people.
"""

import asyncio
import logging
import random
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from client.errors import KeyChanged, Unreachable
from client.keyring import FileKeyring, Keyring
from client.net.address import Endpoint
from client.net.link import Dropped, Link, open_link
from client.net.own_server import locate, open_own_link
from client.net.revisions import check_request, refusal_of
from client.net.subscriptions import Subscriptions, reentry_request
from protocol.accounts import Dismissed, Login, Logout, RememberDevice, SetPassword, Welcome
from protocol.base import Action, Error, Message, ReplyT, Request
from protocol.codec import REVISION, Frame
from protocol.errors import Code, Refusal
from protocol.lan import fingerprint
from protocol.rooms import Act, CreateRoom, State
from protocol.text import name_key

__all__ = ["Connection"]

_M = TypeVar("_M", bound=Message)
_log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 0.1
_LAST_RETRY_SECONDS = 2.0
_TEMPORARY = (Code.UNAVAILABLE, Code.RATE_LIMITED)


class Connection:
    """Use it as `async with Connection(address) as connection`.

    `server` is an address as `parlour` takes it; with none, this machine's own server is joined
    or started. When the link drops, requests wait while it reconnects, signs in and returns to
    its rooms. `on_change` is called whenever `online` or `ended` changes.
    """

    def __init__(
        self,
        server: str | Endpoint | None = None,
        *,
        keyring: Keyring | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.online = False
        self.ended: Refusal | None = None
        """Why the connection is over for good, once it is."""
        self.revision = REVISION
        """The server's revision of the protocol, as its latest `Welcome` gave it."""
        self._server = server
        self._keyring = keyring or FileKeyring()
        self._on_change = on_change
        self._link: Link | None = None
        self._reconnector: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._login: tuple[str, Login] | None = None
        self._subscriptions = Subscriptions()
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._listeners: list[tuple[type[Message], Callable[[Any], object]]] = []
        self._followers: set[asyncio.Event] = set()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def fingerprint(self) -> str | None:
        """Of the key that TLS proved, as the server prints it."""
        return fingerprint(self._link.key_hash) if self._link and self._link.key_hash else None

    async def open(self) -> None:
        """Connect, trying once. Raises `Unreachable`, which says what to check."""
        self._link = await self._open_link()
        self._reconnector = asyncio.create_task(self._stay_connected(self._link))
        await self._settled.wait()

    async def close(self) -> None:
        self._end(Unreachable("The connection was closed."))
        if self._reconnector:
            self._reconnector.cancel()
            await asyncio.wait([self._reconnector])
        if self._link:
            await self._link.close()

    async def login(
        self,
        name: str,
        password: str | None = None,
        code: str | None = None,
        *,
        manager: bool = False,
        remember: bool | None = True,
        new: bool | None = True,
    ) -> Welcome:
        """Sign in, or register a new name. The token that proves it is kept for next time.

        With `manager`, any name but a manager's is refused. `remember` and `new` are as in
        `Login`; with `new` None, a name that this device knows is not registered again.
        """
        if self._login:
            await self.request(Logout())
        fresh, sent = secrets.token_urlsafe(32), False
        while True:
            link = await self._ready()
            token = self._keyring.token(link.identity, name, fresh)
            try:
                login = Login(
                    name=name,
                    token=token,
                    password=password,
                    code=code,
                    manager=manager,
                    revision=REVISION,
                    remember=remember,
                    new=False if new is None and token != fresh else new,
                )
                welcome = await self._ask(link, login)
            except Dropped:
                sent = True
                continue
            except (Refusal, ValidationError) as refusal:
                if token == fresh and not sent:  # An earlier try may have registered it.
                    self._keyring.forget_token(link.identity, name)
                if isinstance(refusal, Refusal):
                    raise
                raise Refusal(Code.BAD_REQUEST, "That name or password is too long.") from None
            self._login = (
                link.identity,
                login.model_copy(
                    update={"name": welcome.name, "token": welcome.token, "new": False}
                ),
            )
            if welcome.keep_token:
                self._keyring.save_token(link.identity, welcome.name, welcome.token)
            if not welcome.keep_token or name_key(name) != name_key(welcome.name):  # Renamed.
                self._keyring.forget_token(link.identity, name)
            return welcome

    async def remember(self) -> None:
        """Keep this sign-in's token, which `Welcome.may_remember` offered."""
        await self.request(RememberDevice())
        if self._login and self._login[1].token:
            identity, login = self._login
            self._keyring.save_token(identity, login.name, self._login[1].token)

    async def sign_out(self) -> None:
        """End this device's sign-in, on the server too. The player needs a PIN or a password."""
        if self._login:
            identity, login = self._login
            await self.request(Logout(forget=True))
            self._keyring.forget_token(identity, login.name)

    async def request(self, request: Request[ReplyT]) -> ReplyT:
        """The reply. A request cut off by a dropped link is sent again if that is harmless."""
        if request.type == CreateRoom.type and getattr(request, "key", None) is None:
            request = request.model_copy(update={"key": secrets.token_hex(12)})
        resent = False
        while True:
            try:
                reply = await self._ask(await self._ready(), request)
            except Dropped:
                if not request.repeatable:
                    raise Unreachable(
                        "The connection dropped. Check whether that was done."
                    ) from None
                resent = True
                continue
            except Refusal as refusal:
                if refusal.state is None:
                    raise
                current = self._publish(_read(State, refusal.state))
                if resent and isinstance(request, Act) and current.seq == request.seq + 1:
                    return current  # type: ignore[return-value]  # The first try was played.
                raise
            self._note(request, reply)
            return self._publish(reply) if isinstance(reply, State) else reply  # type: ignore[return-value]

    async def act(self, room: int, action: Action | Mapping[str, Any]) -> State:
        """Do something in a room you have entered. Calls are played in the order they are made."""
        fields = action.model_dump(mode="json") if isinstance(action, Action) else dict(action)
        async with self._turns[room]:
            return await self.request(Act(room=room, seq=self.state(room).seq, action=fields))

    def state(self, room: int) -> State:
        """The latest state of a room you have entered."""
        if room not in self._subscriptions.states:
            raise Refusal(Code.NOT_FOUND, "You are not in that room.")
        return self._subscriptions.states[room]

    async def follow(self, room: int) -> AsyncIterator[State]:
        """A room's state now, then its latest after each change, ending with the finished one."""
        changed = asyncio.Event()
        self._followers.add(changed)
        try:
            seen = None
            while seen is None or seen.status != "finished":
                changed.clear()
                if (state := self.state(room)) is not seen:
                    yield (seen := state)
                elif self.ended:
                    raise self.ended
                else:
                    await changed.wait()
        finally:
            self._followers.remove(changed)

    def listen(self, kind: type[_M], handler: Callable[[_M], object]) -> Callable[[], None]:
        """Call `handler` with each push of that kind, until the returned function is called.

        For `State` it is called with every state that is not outdated, replies included.
        """
        listener = (kind, handler)
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def _open_link(self) -> Link:
        if self._server is None:
            return await open_own_link(self._keyring)
        endpoint = locate(self._server) if isinstance(self._server, str) else self._server
        return await open_link(endpoint, self._keyring)

    async def _ready(self) -> Link:
        if self._reconnector is None:
            raise Unreachable("The connection has not been opened.")
        while not self.ended:
            if self.online and self._link and self._link.open:
                return self._link
            self._settled.clear()
            await self._settled.wait()
        raise self.ended

    async def _ask(self, link: Link, request: Request[ReplyT]) -> ReplyT:
        check_request(request, self.revision)
        frame = await link.exchange(request.to_frame())
        if frame.get("type") == Error.type:
            raise refusal_of(_read(Error, frame))
        reply = _read(request.reply_model(), frame)
        if isinstance(reply, Welcome):
            self.revision = reply.revision
        return reply

    def _note(self, request: Request[Any], reply: Message) -> None:
        self._subscriptions.note(request, reply)
        if isinstance(request, Logout):
            self._login = None
        elif isinstance(request, SetPassword) and self._login and self._login[1].password:
            identity, login = self._login
            self._login = identity, login.model_copy(update={"password": request.password})
        self._wake_followers()

    async def _stay_connected(self, link: Link) -> None:
        pause = _FIRST_RETRY_SECONDS
        while True:
            reading = asyncio.create_task(link.read(self._receive))
            try:
                await self._resume(link)
                self._set_online(True)
                pause = _FIRST_RETRY_SECONDS
                await reading
            except Dropped:
                pass
            except Refusal as refusal:
                if refusal.code not in _TEMPORARY:
                    self._end(refusal)
            finally:
                reading.cancel()
            self._set_online(False)
            await link.close()
            while not link.open:
                if self.ended:
                    return
                # Spread out, so that a whole class does not return in the same instant.
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                pause = min(pause * 2, _LAST_RETRY_SECONDS)
                try:
                    link = self._link = await self._open_link()
                except Refusal as refusal:
                    if isinstance(refusal, KeyChanged) or refusal.code not in _TEMPORARY:
                        self._end(refusal)

    async def _resume(self, link: Link) -> None:
        if not self._login:
            return
        identity, login = self._login
        if identity != link.identity:
            raise Refusal(Code.FORBIDDEN, "A different server has taken that one's place.")
        try:
            welcome = await self._ask(link, login)
        except Refusal as refusal:
            if refusal.code in (Code.PASSWORD_REQUIRED, Code.WRONG_PASSWORD):
                raise Refusal(refusal.code, "Your sign-in has ended. Sign in again.") from None
            raise
        self._login = identity, login.model_copy(update={"token": welcome.token})
        if welcome.created:  # By a server of release 1.0.0.
            raise Refusal(Code.NOT_FOUND, "The server no longer has your account. Sign in anew.")
        for state in list(self._subscriptions.states.values()):
            if state.status == "finished":
                continue
            try:
                state = await self._ask(link, reentry_request(state))
            except Refusal as refusal:
                if refusal.code in _TEMPORARY:
                    raise
                state = state.model_copy(update={"status": "finished", "cancelled": str(refusal)})
            # The server has the last word, even if it was restored to an earlier version.
            self._subscriptions.states.pop(state.room, None)
            self._publish(state)
        for watch in list(self._subscriptions.watches.values()):
            with suppress(Refusal):
                self._notify_listeners(await self._ask(link, watch))

    def _receive(self, frame: Frame) -> None:
        kinds: list[type[Message]] = [State, Dismissed, *(kind for kind, _ in self._listeners)]
        kind = next((kind for kind in kinds if kind.type == frame.get("type")), None)
        if kind is None:
            return
        try:
            push = kind.model_validate(frame)
        except ValidationError:
            return
        if isinstance(push, State):
            self._publish(push)
            return
        self._notify_listeners(push)
        if isinstance(push, Dismissed):
            self._end(Refusal(Code.FORBIDDEN, push.message))

    def _publish(self, state: State) -> State:
        if self._subscriptions.keep(state):
            self._wake_followers()
            self._notify_listeners(state)
        return state

    def _notify_listeners(self, message: Message) -> None:
        for kind, handler in list(self._listeners):
            if isinstance(message, kind):
                try:
                    handler(message)
                except Exception:  # One listener's fault must not cut off the others.
                    _log.exception("A listener for %s failed", message.type)

    def _wake_followers(self) -> None:
        for changed in self._followers:
            changed.set()

    def _set_online(self, online: bool) -> None:
        if not self.ended:
            self.online = online
            self._settled.set()
            self._on_change()

    def _end(self, reason: Refusal) -> None:
        if not self.ended:
            self.online, self.ended = False, reason
            self._settled.set()
            self._wake_followers()
            self._on_change()


def _read(kind: type[_M], frame: Frame) -> _M:
    try:
        return kind.model_validate(frame)
    except ValidationError as error:
        raise Refusal(
            Code.BAD_REQUEST,
            "The server's answer made no sense. Check that both sides have the same version.",
        ) from error
