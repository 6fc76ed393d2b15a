"""Signing in."""

from typing import Annotated

from pydantic import Field

from protocol.base import Label, Message, Ok, Repeatable, Request
from protocol.revisions import Since

MAX_NAME_LENGTH = 40
MIN_PASSWORD_LENGTH = 4
PIN_DIGITS = 6

Secret = Annotated[str, Field(max_length=256)]


class Welcome(Message):
    """`rooms` are the player's unfinished rooms. With `keep_token` false, save no token.

    With `may_remember`, ask whether the device is the player's own; see `RememberDevice`.
    """

    type = "welcome"
    name: str
    number: int
    role: str
    created: bool
    token: str = Field(repr=False)
    rooms: list[int]
    keep_token: bool = True
    has_password: bool = False
    server_name: str = ""
    revision: int = 0
    has_pin: bool = False
    may_remember: bool = False
    last_game: str | None = None


class Login(Request[Welcome]):
    """Sign in, or register a new name. A PIN goes in `password`; `code` is the join code.

    With `manager`, any name but a manager's is refused, so that a typo registers nobody.
    Left out, `remember` is true unless a PIN is given from revision 1. An unknown name is
    always registered if `new` is true, never if it is false, and otherwise unless it seems to
    be a mistake.
    """

    type = "login"
    name: Annotated[str, Field(max_length=2000)]
    token: Secret | None = Field(default=None, repr=False)
    password: Secret | None = Field(default=None, repr=False)
    code: Secret | None = Field(default=None, repr=False)
    manager: bool = False
    revision: int = 0
    remember: bool | None = None
    new: bool | None = None


class Logout(Request[Ok]):
    """Leave every room and sign out, keeping the connection. `forget` ends a remembered token."""

    type = "logout"
    forget: Annotated[bool, Since(1)] = False


class RememberDevice(Repeatable[Ok]):
    """The device is the player's own, so its token is to last."""

    type = "remember_device"


class SetPin(Repeatable[Ok]):
    """For a player with no PIN and no password. It ends no sign-in."""

    type = "set_pin"
    pin: Annotated[str, Field(pattern=f"^[0-9]{{{PIN_DIGITS}}}$")] = Field(repr=False)


class SimilarNames(Message):
    type = "similar_names"
    names: list[str]


class ListSimilarNames(Repeatable[SimilarNames]):
    """After a `similar_name` refusal: the names that may have been meant."""

    type = "list_similar_names"
    name: Label


class SetPassword(Request[Ok]):
    """Set a password for signing in elsewhere. Changing one needs the `current` one."""

    type = "set_password"
    password: Secret = Field(repr=False)
    current: Secret | None = Field(default=None, repr=False)


class Dismissed(Message):
    """Push: the server is about to close this connection. Do not sign in again unasked."""

    type = "dismissed"
    message: str


class Announcement(Message):
    """Push: a manager's words for everyone."""

    type = "announcement"
    name: Label
    text: str
