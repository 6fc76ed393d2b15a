"""A guest's tokens, for the one server that they can reach."""

from collections.abc import Callable

from client.guests.memory import Memory, Table
from client.keyring import Keyring
from protocol.errors import Code, Refusal
from protocol.text import name_key

MOST_NAMES = 500


class GuestKeyring(Keyring):
    """Each change is made to `memory`, and sent to the gateway's copy."""

    def __init__(self, memory: Memory, send: Callable[..., None]) -> None:
        super().__init__()
        self._memory, self._send = memory, send

    def token(self, identity: str, name: str, fresh: str) -> str:
        memory, key = self._memory, name_key(name)
        if not memory.has_token_for(name):
            if len(memory.tokens) >= MOST_NAMES:
                raise Refusal(
                    Code.FORBIDDEN,
                    f"This device holds {MOST_NAMES} names, which is all it can. Use one of them.",
                )
            self._file("tokens", name, fresh)
        return memory.sittings.get(key) or memory.tokens[key]

    def save_token(self, identity: str, name: str, token: str) -> None:
        self._file("tokens", name, token)
        self.end_sitting(name)

    def forget_token(self, identity: str, name: str) -> None:
        self._file("tokens", name, None)
        self.end_sitting(name)

    def begin_sitting(self, name: str, token: str) -> None:
        """Keep the token of a sign-in that is not remembered, until `end_sitting`."""
        self._file("sittings", name, token)

    def end_sitting(self, name: str) -> None:
        self._file("sittings", name, None)

    def _file(self, table: Table, name: str, token: str | None) -> None:
        key = name_key(name)
        old = getattr(self._memory, table).get(key)
        if token != old:
            self._memory.replace_token(table, key, old, token)
            self._send("token", table, key, old, token)
