"""Why a request can be refused."""

from enum import StrEnum
from typing import Any


class Code(StrEnum):
    """The codes this version sends. A client should expect others."""

    BAD_REQUEST = "bad_request"
    LOGIN_REQUIRED = "login_required"
    NAME_TAKEN = "name_taken"
    BAD_NAME = "bad_name"
    SIMILAR_NAME = "similar_name"
    PASSWORD_REQUIRED = "password_required"
    WRONG_PASSWORD = "wrong_password"
    CODE_REQUIRED = "code_required"
    WRONG_CODE = "wrong_code"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    STALE = "stale"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL = "illegal"
    BAD_FILE = "bad_file"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """A request was refused and nothing changed. `message` is written for people.

    A `stale` refusal carries the room's current `state` message.
    """

    def __init__(self, code: str, message: str, state: dict[str, Any] | None = None) -> None:
        # Every argument is passed on so that a refusal survives the trip from a worker process.
        super().__init__(code, message, state)
        self.code = code
        self.message = message
        self.state = state

    def __str__(self) -> str:
        return self.message
