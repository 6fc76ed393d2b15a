"""The player's client as one browser gets it. It touches no file: the website remembers for it."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from textual.drivers.web_driver import WebDriver
from textual.messages import ExitApp

from client.guests.memory import REMEMBER, VISIT_VARIABLE, Memory
from client.keyring import Keyring
from client.net.address import Endpoint
from client.player.app import PlayerApp
from client.widgets.textual_adapter import driver_of
from protocol.errors import Refusal
from protocol.text import name_key

if TYPE_CHECKING:
    from protocol.accounts import Welcome

_LOOK = ("theme", "ascii", "bell")
_NAMES_KEPT = 20
# A page left at the first screen gives its place back.
_NAMELESS_SECONDS = 600


class _GuestKeyring(Keyring):
    """For the one server that a guest can reach."""

    def __init__(self, tokens: dict[str, str], changed: Callable[[], None]) -> None:
        super().__init__()
        self._tokens, self._changed = tokens, changed

    def token(self, identity: str, name: str, fresh: str) -> str:
        if name_key(name) not in self._tokens:
            self.save_token(identity, name, fresh)
        return self._tokens[name_key(name)]

    def save_token(self, identity: str, name: str, token: str) -> None:
        self._tokens.pop(name_key(name), None)
        self._tokens[name_key(name)] = token
        for oldest in list(self._tokens)[:-_NAMES_KEPT]:
            del self._tokens[oldest]
        self._changed()

    def forget_token(self, identity: str, name: str) -> None:
        self._tokens.pop(name_key(name), None)
        self._changed()


class GuestApp(PlayerApp):
    SIGN_IN_HELP = """
        Type a name and press Enter. This browser remembers that the name is yours, so a reload
        brings you back to your game.

        If you were given a slip with a PIN, type the name on it, and then the PIN. This page is
        not encrypted: never type a password here.
    """

    def __init__(self, endpoint: Endpoint, memory: Memory) -> None:
        keyring = _GuestKeyring(memory.tokens, self._remember)
        super().__init__(endpoint, name=memory.name or None, guest=True, keyring=keyring)
        self._memory = memory
        self._left_in = memory.room
        for key in _LOOK:
            setattr(self.settings, key, memory.look.get(key, getattr(self.settings, key)))
        self._apply_look()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._note_room())
        self._idle = self.set_interval(_NAMELESS_SECONDS, self._leave_if_nameless)

    def enter(self, welcome: "Welcome") -> None:
        super().enter(welcome)
        room, self._left_in = self._left_in, 0
        if room in welcome.rooms:
            self.run_worker(self._return_to(room))

    def sign_out(self, message: str = "") -> None:
        self._idle.reset()
        self.change_settings(name="")
        super().sign_out(message)

    def change_settings(self, **changes: Any) -> None:
        super().change_settings(**changes)
        self._memory.name = self.settings.name
        self._memory.look = {key: getattr(self.settings, key) for key in _LOOK}
        self._remember()

    def _leave_if_nameless(self) -> None:
        if not self.player:
            self.exit()

    async def _return_to(self, room: int) -> None:
        from protocol.rooms import JoinRoom

        with suppress(Refusal):
            await self.play(JoinRoom(room=room))

    def _note_room(self) -> None:
        screen = self.game_screen
        room = screen.state.room if screen else 0
        if room != self._memory.room and self.return_code is None:
            self._memory.room = room
            self._remember()

    def _remember(self) -> None:
        if isinstance(driver := driver_of(self), WebDriver):
            driver.write_meta({"type": REMEMBER, **asdict(self._memory)})


def main() -> None:
    told = json.loads(os.environ.pop(VISIT_VARIABLE))
    app = GuestApp(Endpoint(**told["endpoint"]), Memory.of(told["memory"]))

    class LeavingDriver(WebDriver):
        """Textual's own would run on after the website has gone."""

        def run_input_thread(self) -> None:
            super().run_input_thread()
            with suppress(RuntimeError):
                app.post_message(ExitApp())

    app.driver_class = LeavingDriver
    if sys.platform != "win32":
        os.nice(5)  # A room full of guests must not slow the server that they share.
    sys.exit(app.launch())


if __name__ == "__main__":
    main()
