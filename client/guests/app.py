"""The player's client as one guest gets it. It touches no file: the gateway remembers for it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from textual.binding import Binding
from textual.filter import LineFilter, Monochrome
from textual.widgets import Input, TextArea

from client.guests.channel import Equipment
from client.guests.keyring import GuestKeyring
from client.guests.memory import Memory
from client.guests.textual_adapter import SharingApp
from client.net.address import Endpoint
from client.player.app import PlayerApp
from client.widgets.look import Scheme
from protocol.accounts import Welcome
from protocol.errors import Refusal
from protocol.rooms import JoinRoom
from protocol.text import name_key

Send = Callable[..., None]

_LOOK = ("theme", "ascii", "bell")
_MONOCHROME = Monochrome()
_IN_A_BROWSER = """
    Type a name and press Enter. This browser remembers that the name is yours, so a reload brings
    you back to your game.

    If you were given a slip with a PIN, type the name or the number on it, and then the PIN. This
    page is not encrypted: never type a password here.
"""
_WITH_A_KEY = """
    Type a name and press Enter. Your SSH key proves next time that the name is yours.

    If you have a password, or a slip with a PIN, type your name and you will be asked for it.
"""
_WITH_NO_KEY = """
    Type a name and press Enter. A new player is given a PIN to come back with.

    If you have a password or a PIN already, type your name and you will be asked for it.
"""


class GuestApp(SharingApp, PlayerApp):
    """`send` tells the gateway; see `channel`. With `resume`, it signs in as `name` at once."""

    BINDINGS = [Binding("ctrl+c", "interrupt", show=False, priority=True)]

    def __init__(
        self,
        endpoint: Endpoint,
        equipment: Equipment,
        memory: Memory,
        send: Send,
        *,
        name: str,
        resume: bool,
    ) -> None:
        self.ready = asyncio.Event()
        self._returning = False
        self._equipment, self._memory, self._send = equipment, memory, send
        self._guest_keyring = GuestKeyring(memory, send)
        super().__init__(
            endpoint, name=name if resume else None, guest=True, keyring=self._guest_keyring
        )
        self.touch = equipment.touch
        self.no_color = equipment.colours == "none"
        self.settings.name = name
        for key in _LOOK:
            setattr(self.settings, key, memory.look.get(key, getattr(self.settings, key)))
        self._apply_look()

    @property
    def SIGN_IN_HELP(self) -> str:  # type: ignore[override]
        if self._equipment.browser:
            return _IN_A_BROWSER
        return _WITH_A_KEY if self._equipment.has_device else _WITH_NO_KEY

    @property
    def can_remember(self) -> bool:
        return self._equipment.has_device

    @property
    def takes_passwords(self) -> bool:
        return not self._equipment.browser

    @property
    def is_behind(self) -> bool:
        """Whether some input has yet to take effect."""
        return self.message_queue_size > 0 or self.type_ahead.holding

    def terminal_scheme(self) -> Scheme | None:
        schemes: dict[str, Scheme] = {"none": "mono", "16": "sixteen"}
        return schemes.get(self._equipment.colours)

    def terminal_has_unicode(self) -> bool:
        return self._equipment.unicode

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _MONOCHROME] if self.no_color else filters

    def page(self) -> dict[str, Any] | None:
        """What a browser needs to know of the screen on top."""
        if not self.screen_stack:
            return None
        palette, screen = self.look.palette, self.screen
        fields = [each for each in screen.walk_children() if isinstance(each, Input | TextArea)]
        typing = screen.focused if screen.focused in fields else None
        return {
            "colours": {
                "page": palette.page,
                "ink": palette.ink,
                "accent": palette.accent,
                "on-accent": palette.on_accent,
            },
            "fields": [field.region for field in fields if field.region],
            "typing_row": typing.region.y if typing else None,
        }

    def redraw(self) -> None:
        self.screen.refresh()

    async def action_interrupt(self) -> None:
        if not self._equipment.browser:  # There it means Copy.
            await self.action_quit()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._note_room(), immediate=True)

    def on_ready(self) -> None:
        self.ready.set()

    def enter(self, welcome: Welcome) -> None:
        room = self._memory.room if name_key(self._memory.name) == name_key(welcome.name) else 0
        if room not in welcome.rooms:
            room = 0
        if not welcome.keep_token:
            self._guest_keyring.begin_sitting(welcome.name, welcome.token)
        self._remember(name=welcome.name, room=room)
        self._send("signed_in", welcome.name)
        self._returning = bool(room)
        super().enter(welcome)
        if room:
            self.run_worker(self._return_to(room))

    def sign_out(self, message: str = "") -> None:
        if self.player:
            self._guest_keyring.end_sitting(self.player.name)
        self._remember(name="", room=0)
        self._send("signed_in", "")
        super().sign_out(message)

    def change_settings(self, **changes: Any) -> None:
        super().change_settings(**changes)
        self._remember(look={key: getattr(self.settings, key) for key in _LOOK})

    async def _return_to(self, room: int) -> None:
        with suppress(Refusal):
            await self.play(JoinRoom(room=room))
        self._returning = False
        self._note_room()

    def _note_room(self) -> None:
        if self.player and self.return_code is None and not self._returning:
            game = self.game_screen
            self._remember(room=game.state.room if game else 0)

    def _remember(self, **values: Any) -> None:
        kept = vars(self._memory)
        if changes := {key: value for key, value in values.items() if kept[key] != value}:
            kept.update(changes)
            self._send("remember", changes)
