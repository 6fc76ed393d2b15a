"""PINs: short enough for a child to copy from a slip, and safe because guesses are slowed."""

import secrets
from typing import NamedTuple

from protocol.accounts import PIN_DIGITS
from server.accounts.sign_in import Authenticator


class MadePin(NamedTuple):
    digits: str
    hash: str


async def make_pin(authenticator: Authenticator) -> MadePin:
    """`hash` belongs in the account's `pin_hash`."""
    digits = pin_from(secrets.token_bytes(32))
    return MadePin(digits, await authenticator.hash_password(digits))


def pin_from(random: bytes) -> str:
    """It never starts with 0, which a spreadsheet would drop."""
    lowest = 10 ** (PIN_DIGITS - 1)
    return str(lowest + int.from_bytes(random) % (9 * lowest))
