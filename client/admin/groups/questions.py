"""Asking which group, and which players."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from client.connection import Connection
from client.managing import wording
from client.managing.requests import pages
from client.shell.dialogs import Choose, Dialog, button
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.text import plain, shortened
from protocol.managing import ListPlayers, Member
from protocol.rosters import Group, ListGroups
from protocol.text import name_key

_GROUP_CELLS = 30
_MOST_SHOWN = 300


async def all_groups(connection: Connection, *, archived: bool = False) -> list[Group]:
    """The archived ones, if they are wanted, come last."""
    listed = pages(connection, ListGroups(archived=archived))
    groups = [group async for page in listed for group in page.groups]
    return sorted(groups, key=lambda group: group.archived)


async def all_players(connection: Connection, group: str | None = None) -> list[Member]:
    listed = pages(connection, ListPlayers(role="player", group=group))
    return [member async for page in listed for member in page.players]


def group_item(group: Group, value: object) -> Item:
    note = wording.count(group.players, "player") + (", archived" if group.archived else "")
    return Item(shortened(group.name, _GROUP_CELLS), value, note)


async def choose_group_or_all(
    page: Page, title: str = "Which group?", *, archived: bool = False
) -> str | None:
    """A name, or an empty one for every player. None if the manager cancels."""
    groups = await all_groups(page.connection, archived=archived)
    items = [group_item(group, group.name) for group in groups]
    return await page.ask(Choose(title, [*items, Item("Every player", "")])) if items else ""


def described(members: list[Member]) -> dict[str, str]:
    """For `Pick`."""
    return {member.name: ", ".join(member.groups) for member in members}


class Pick(Dialog[list[str]]):
    """Several of `choices`, which maps each name to a note. Typing finds them by either."""

    CSS = """
    Pick #dialog > OptionList { height: 12; }
    Pick.rows-40 #dialog > OptionList { height: 28; }
    Pick #marked { color: $muted; margin-bottom: 1; }
    """
    BINDINGS = [
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
    ]

    def __init__(self, title: str, choices: Mapping[str, str], verb: str) -> None:
        super().__init__(title)
        self._choices, self._verb = choices, verb
        self._marked: set[str] = set()
        self._search = Input(placeholder="Type to find. Enter or a click marks.", compact=True)
        self._shown: list[str] = []
        self._list = OptionList(markup=False, compact=True)
        self._list.can_focus = False
        self._count = Static(id="marked")

    def compose_fields(self) -> ComposeResult:
        yield from (self._search, self._list, self._count)

    def compose_buttons(self) -> ComposeResult:
        yield button(self._verb, "submit")
        yield button("Mark all", "mark_all")
        yield button("Cancel", "cancel")

    def on_mount(self) -> None:
        self._fill()

    def on_input_changed(self) -> None:
        self._fill()

    def on_input_submitted(self) -> None:
        self._list.action_select()
        self._search.select_all()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = self._shown[event.option_index]
        self._marked ^= {name}
        self._list.replace_option_prompt_at_index(event.option_index, self._row(name))
        self._show_count()

    def action_move(self, by: int) -> None:
        (self._list.action_cursor_down if by > 0 else self._list.action_cursor_up)()

    def action_mark_all(self) -> None:
        self._marked.update(self._matches())
        self._fill()

    def action_submit(self) -> None:
        if self._marked:
            self.answer([name for name in self._choices if name in self._marked])

    def _matches(self) -> list[str]:
        key = name_key(self._search.value)
        return [name for name, note in self._choices.items() if key in name_key(f"{name} {note}")]

    def _row(self, name: str) -> Content:
        label = plain(f" [x] {name}", "bold") if name in self._marked else plain(f" [ ] {name}")
        return label + plain(f"  {self._choices[name]}", "$muted")

    def _fill(self) -> None:
        self._shown = self._matches()[:_MOST_SHOWN]
        self._list.set_options(map(self._row, self._shown))
        self._list.highlighted = 0 if self._list.option_count else None
        self._show_count()

    def _show_count(self) -> None:
        marked = f"{len(self._marked):,} of {len(self._choices):,} marked."
        self._count.update(plain(f"{marked} Tab goes to the buttons."))
