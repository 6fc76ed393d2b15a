"""Signing in."""

from typing import Annotated

from pydantic import Field

from protocol.base import Label, Message, Ok, Request

MAX_NAME_LENGTH = 40
MIN_PASSWORD_LENGTH = 4

Secret = Annotated[str, Field(max_length=256)]


class Welcome(Message):
    """`rooms` are the player's unfinished rooms. With `keep_token` false, save no token."""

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


class Login(Request[Welcome]):
    """Sign in, or register a new name. A PIN goes in `password`; `code` is the join code.

    With `manager`, any name but a manager's is refused, so that a typo registers nobody.
    """

    type = "login"
    name: Annotated[str, Field(max_length=2000)]
    token: Secret | None = Field(default=None, repr=False)
    password: Secret | None = Field(default=None, repr=False)
    code: Secret | None = Field(default=None, repr=False)
    manager: bool = False
    revision: int = 0


class Logout(Request[Ok]):
    """Leave every room and sign out, keeping the connection."""

    type = "logout"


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
