"""A pupil's assignments: at the head of the menu, and from one part to the next."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from client.connection import Connection
from client.games.app import GameApp
from client.shell.dialogs import Choose, Confirm
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import shortened
from protocol.assignments import AssignmentsChanged, ListOwnAssignments, OwnAssignment
from protocol.errors import Refusal
from protocol.rooms import CreateRoom, State

_KEYS = "abc"
_NAME_CELLS = 24


class SetWork:
    def __init__(self, app: GameApp, connection: Connection) -> None:
        self._app = app
        self._connection = connection
        self._unfinished: list[OwnAssignment] = []
        self.on_change: list[Callable[[], None]] = []
        connection.listen(AssignmentsChanged, lambda _: self.refresh())
        connection.listen(State, self._receive_state)

    def refresh(self) -> None:
        if self._app.server_revision > 0:
            self._app.run_worker(self._load_quietly, group="set work", exclusive=True)  # type: ignore[arg-type]

    def entries(self, page: Page) -> list[Entry]:
        """For a menu whose values are functions. There are none for a player with no work."""
        if not self._unfinished:
            return []
        shown = self._unfinished
        if len(shown) > len(_KEYS):
            shown = shown[: len(_KEYS) - 1]
        items = [
            _item(work, partial(self._start, page, work), key)
            for work, key in zip(shown, _KEYS, strict=False)
        ]
        if more := len(self._unfinished) - len(shown):
            items.append(Item(f"{more} more…", partial(self._start, page, None), key=_KEYS[-1]))
        return [Heading("Your work"), *items, Heading()]

    def _start(self, page: Page, work: OwnAssignment | None) -> None:
        page.attempt(self._play(work) if work else self._choose(page), only="open")

    async def _choose(self, page: Page) -> None:
        if work := await page.ask(
            Choose("Your work", [_item(each, each) for each in self._unfinished])
        ):
            await self._play(work)

    async def _play(self, work: OwnAssignment) -> None:
        await self._app.play(CreateRoom(game=work.game, assignment=work.assignment))
        self.refresh()

    async def _load_quietly(self) -> None:
        with suppress(Refusal):
            await self._load()

    async def _load(self) -> None:
        listed = (await self._connection.request(ListOwnAssignments())).assignments
        if listed != self._unfinished:
            self._unfinished = listed
            for listener in self.on_change:
                listener()

    def _receive_state(self, state: State) -> None:
        work = next((each for each in self._unfinished if each.room == state.room), None)
        screen = self._app.game_screen
        if work and screen and state.status == "finished" and not state.cancelled:
            screen.attempt(self._offer_next(screen, work), only="set work")

    async def _offer_next(self, page: Page, work: OwnAssignment) -> None:
        await self._load()
        now = next((each for each in self._unfinished if each.assignment == work.assignment), None)
        if now is None:
            self._app.toast(f"You have done {work.name}.")
            return
        text = f"That is {now.done} of {now.out_of}. The rest is at the head of your menu."
        if await page.ask(Confirm(work.name, text, yes="Next", no="Later")):
            await self._play(now)


def _item(work: OwnAssignment, value: object, key: str = "") -> Item:
    facts = [f"{work.done} of {work.out_of}", _due(work.due)]
    return Item(shortened(work.name, _NAME_CELLS), value, ", ".join(filter(None, facts)), key=key)


def _due(due: str | None) -> str:
    if due is None:
        return ""
    day = date.fromisoformat(due)
    days = (day - date.today()).days
    if days < 0:
        return "late"
    return f"due {('today', 'tomorrow')[days]}" if days < 2 else f"due {day:%a} {day.day} {day:%b}"
