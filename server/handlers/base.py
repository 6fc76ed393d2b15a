"""How a handler is declared, and how all of them are found."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

import server.handlers
from protocol.base import Message, Request
from protocol.codec import Frame
from server.services import Services
from server.sessions.session import Session

RequestT = TypeVar("RequestT", bound=Request[Any])
# The reply is a message, or a room's ready-made `state` frame.
Handle = Callable[[Services, Session, RequestT], Awaitable[Message | Frame]]


class Role(Enum):
    ANYONE = auto()
    PLAYER = auto()  # Managers play too.
    MANAGER = auto()


@dataclass(frozen=True)
class Handler:
    request: type[Request[Any]]
    role: Role
    slow: bool
    handle: Handle[Any]


def handles(
    request: type[RequestT], role: Role, *, slow: bool = False
) -> Callable[[Handle[RequestT]], Handler]:
    """A connection's requests are handled in order, except that a `slow` one runs beside them."""
    return lambda handle: Handler(request, role, slow, handle)


def all_handlers() -> dict[str, Handler]:
    """By request type, from every module of this package."""
    modules = pkgutil.walk_packages(server.handlers.__path__, "server.handlers.")
    return {
        value.request.type: value
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Handler)
    }
