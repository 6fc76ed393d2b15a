"""What it takes to run many Textual applications in one process.

The private parts of Textual that only guests depend on are used here, and nowhere else.
"""

import asyncio
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any
from weakref import WeakSet

import textual.timer
from rich.console import Console
from textual import events
from textual._compositor import Compositor
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from client.guests.metering import meter_new_tasks
from client.widgets.textual_adapter import driver_of, fault_of

# A paste is cut to the first, since one event holds up every guest. The second ends an endless one.
MAX_PASTE_CHARACTERS, _MAX_UNPARSED_CHARACTERS = 2**12, 2**16
_PAINT_SECONDS = 1 / 30
# Not a resize, which a terminal could make any size in this way.
_FROM_A_GUEST = (events.Key, events.MouseEvent, events.Paste)


_lay_out = Screen._refresh_layout
_unpainted: WeakSet[Screen[Any]] = WeakSet()
_parse_rules = Stylesheet._parse_rules
_parsed: dict[tuple[object, ...], list[RuleSet]] = {}


def prepare_for_many() -> None:
    """Changes Textual for the whole process."""
    # On Windows each of its timers would hold a thread, of which there are only a few.
    textual.timer.sleep = asyncio.sleep  # type: ignore[attr-defined, assignment]
    Stylesheet._parse_rules = _parse_rules_once  # type: ignore[method-assign, assignment]
    Compositor._get_renders = _render_what_changed  # type: ignore[method-assign, assignment]
    Screen._refresh_layout = _lay_out_and_paint_soon  # type: ignore[method-assign, assignment]


def _parse_rules_once(sheet: Stylesheet, css: str, **options: Any) -> list[RuleSet]:
    """All guests have the same styles, in one of a few themes."""
    key = (css, *options.items(), *sheet._variables.values())
    if key not in _parsed:
        _parsed[key] = _parse_rules(sheet, css, **options)
    return _parsed[key]


def _render_what_changed(
    compositor: Compositor, crop: Region | None = None
) -> Iterator[tuple[Region, Region, list[Strip]]]:
    """Textual's own renders nearly every widget whole, even to move a clock on by a second."""
    crop = crop or compositor.size.region
    # Widgets come from front to back. Each row has a bit set for each cell that is settled.
    covered = dict.fromkeys(crop.line_range, 0)
    for widget, (region, clip) in compositor.visible_widgets.items():
        shown = region.intersection(clip)
        changed = shown.intersection(crop)
        cells = ((1 << changed.width) - 1) << changed.x
        if rows := [y for y in changed.line_range if cells & ~covered[y]]:
            for y in rows:
                covered[y] |= cells
            part = Region(shown.x, rows[0], shown.width, rows[-1] - rows[0] + 1)
            yield part, clip, widget.render_lines(part.translate(-region.offset))


def _lay_out_and_paint_soon(screen: Screen[Any], *args: Any, **options: Any) -> None:
    """A screen is laid out several times as it opens, and Textual would paint it after each."""
    screen._compositor_refresh = partial(_paint_soon, screen)  # type: ignore[method-assign]
    try:
        _lay_out(screen, *args, **options)
    finally:
        vars(screen).pop("_compositor_refresh", None)


def _paint_soon(screen: Screen[Any]) -> None:
    def paint() -> None:
        _unpainted.discard(screen)
        if screen.is_current:
            if screen.app._batch_count:  # It would be thrown away.
                _paint_soon(screen)
            else:
                screen._compositor_refresh()

    if screen not in _unpainted:
        _unpainted.add(screen)
        asyncio.get_running_loop().call_later(_PAINT_SECONDS, screen.call_later, paint)


class SharingApp(App[None]):
    """Leaves the process's streams alone, and keeps a fault to itself."""

    @property
    def fault(self) -> BaseException | None:
        """What ended it. A worker's fault comes wrapped."""
        fault = fault_of(self)
        return getattr(fault, "error", fault)

    def on_load(self) -> None:
        self.error_console = Console(file=io.StringIO())
        meter_new_tasks()  # Textual has just put in a task factory of its own.

    def on_mount(self) -> None:
        # Textual redirects these, and the next application would hold on to this one through them.
        sys.stdout, sys.stderr = self._original_stdout, self._original_stderr

    def _fatal_error(self) -> None:
        # Textual would hold up every guest while it draws a traceback that nobody sees.
        self.panic()


class RemoteDriver(Driver):
    """Hands `draw` each frame whole. The gateway sets the terminal's modes."""

    def __init__(self, app: App[Any], *, draw: Callable[[str], None], **options: Any) -> None:
        super().__init__(app, **options)
        self._draw = draw
        self._unsent: list[str] = []

    def write(self, data: str) -> None:
        if not self._unsent:
            self._loop.call_soon(self.flush)
        self._unsent.append(data)

    def flush(self) -> None:
        if self._unsent:
            drawing, self._unsent = "".join(self._unsent), []
            self._draw(drawing)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        self.send_message(events.Resize.from_dimensions(self._size or (80, 24), None))

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual's own would open the host's browser."""

    def deliver_binary(self, *args: Any, **options: Any) -> None:
        """Textual's own would write a file on the host."""


def give(app: App[Any], event: Message) -> None:
    """As if it came from the application's terminal."""
    if driver := driver_of(app):
        driver.process_message(event)


class _Parser(XTermParser):
    # Textual's cache is shared by all parsers, and would keep guests who have left in memory.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


class InputParser:
    """Turns what a terminal sends into keys, clicks and pastes for `receive`."""

    def __init__(self, receive: Callable[[Message], None]) -> None:
        self._receive = receive
        self._parser = _Parser()
        self._since_an_event = 0
        self._escape: asyncio.TimerHandle | None = None

    def feed(self, text: str) -> None:
        self._since_an_event += len(text)
        if self._since_an_event > _MAX_UNPARSED_CHARACTERS:
            self._start_again()
        elif text:
            self._pass_on(self._parser.feed(text))
        if self._escape:
            self._escape.cancel()
        # Only a pause tells the Escape key from the start of a sequence.
        self._escape = asyncio.get_running_loop().call_later(ESCAPE_DELAY * 1.2, self._tick)

    def _tick(self) -> None:
        self._pass_on(self._parser.tick())

    def _pass_on(self, parsed: Iterable[Message]) -> None:
        try:
            for event in parsed:
                self._since_an_event = 0
                if isinstance(event, events.Paste):
                    event.text = event.text[:MAX_PASTE_CHARACTERS]
                if isinstance(event, _FROM_A_GUEST):
                    self._receive(event)
        except Exception:  # The parser trusts a sequence to make sense.
            self._start_again()

    def _start_again(self) -> None:
        self._parser, self._since_an_event = _Parser(), 0
