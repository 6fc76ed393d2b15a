"""One group: its players and its own settings."""

from functools import partial
from typing import Any

from client.admin.groups.questions import Pick, all_groups, all_players, described, group_item
from client.admin.players import PlayersScreen
from client.admin.task_page import TaskPage
from client.admin.uploading import choose_file
from client.games.registry import PACKAGES, admin_entries, game_entry
from client.managing import wording
from client.shell.dialogs import Choose, Confirm, Notice, Prompt
from client.shell.form import Field, Form
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import shortened
from protocol import groups as wire
from protocol.managing import GetRules, Rules
from protocol.rosters import MAX_GROUP_LENGTH
from protocol.scores import GetTopTen

_NEW_GROUP = object()


class GroupScreen(TaskPage):
    TITLE = "Group"
    HELP = """
        Adding players leaves them in their other groups. Moving takes them out of this one.

        A group's own setting overrides the house rules. Where a player's groups differ, closed
        and off win, and files come from the group that they joined last.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self._group = name

    async def load(self) -> None:
        group = await self.connection.request(wire.ShowGroup(group=self._group))
        rules = await self.connection.request(GetRules())
        self.sub_title = group.name
        entries: list[Entry] = [Item("Players", self._show_players, f"{group.players:,}")]
        if group.archived:
            entries.append(Item("Bring it back", self._bring_back, "It is archived"))
        else:
            entries += [
                Item("Add players…", self._add, "They stay in their other groups"),
                Item("Move players…", self._move, "To another group"),
                Item("Take players out…", self._remove, "They keep their accounts"),
                Heading(),
                *self._settings(group, rules),
                Heading(),
                Item("Top 10", self._show_top_ten, key="t"),
                Item(
                    "Archive…", partial(archive, self, [group.name]), "Keeps its reports", key="a"
                ),
            ]
        rename, delete = (
            Item("Rename…", self._rename, key="r"),
            Item("Delete…", self._delete, key="d"),
        )
        self.menu.show([*entries, rename, delete])

    def _settings(self, group: wire.GroupDetails, rules: Rules) -> list[Item]:
        items = []
        for kind in (game.uploads[0].kind for game in admin_entries().values() if game.uploads):
            own = group.files.get(kind)
            note = shortened(own or "As everyone else", 40)
            items.append(Item(f"Own {kind}", partial(self._choose_file, kind, own), note))
        for game, is_open in rules.games.items():
            switch = group.games.get(game)
            note = wording.own_or_usual(switch, is_open, wording.openness)
            items.append(Item(game.capitalize(), partial(self._switch, game, switch), note))
        note = wording.own_or_usual(group.chat, rules.chat, wording.on_or_off)
        return [*items, Item("Chat", partial(self._switch, None, group.chat), note)]

    async def _show_players(self) -> None:
        self.app.push_screen(PlayersScreen(self._group))

    async def _show_top_ten(self) -> None:
        entries: list[Entry] = []
        for game in PACKAGES:
            entries.append(Heading(game))
            entries += (Item(board.title, (game, board)) for board in game_entry(game).boards)
        if chosen := await self.ask(Choose("Which top 10?", entries)):
            game, board = chosen
            top = await self.connection.request(
                GetTopTen(game=game, level=board.level, group=self._group)
            )
            lines = (f"{row.rank:>2}  {row.score:>7,}  {row.name}" for row in top.rows)
            title = f"{self._group}: {game}, {board.title}"
            await self.ask(Notice(title, "\n".join(lines) or "Nobody is ranked yet."))

    async def _add(self) -> None:
        others = [m for m in await all_players(self.connection) if self._group not in m.groups]
        if names := await self.ask(Pick(f"Add to {self._group}", described(others), "Add")):
            await self.connection.request(wire.AddToGroup(group=self._group, names=names))
            self.flash(f"Added {wording.count(len(names), 'player')}.", "good")

    async def _move(self) -> None:
        if not (names := await self._pick_members("Move whom?", "Next")):
            return
        others = [group for group in await all_groups(self.connection) if group.name != self._group]
        items = [
            *(group_item(group, group.name) for group in others),
            Item("A new group…", _NEW_GROUP),
        ]
        target = await self.ask(Choose("Move them to which group?", items))
        if target is _NEW_GROUP:
            target = await self.ask(Prompt("The new group's name", max_length=MAX_GROUP_LENGTH))
        if target:
            request = wire.AddToGroup(group=target, names=names, source=self._group, move=True)
            now = await self.connection.request(request)
            self.flash(f"Moved {wording.count(len(names), 'player')} to {now.name}.", "good")

    async def _remove(self) -> None:
        if names := await self._pick_members(f"Take out of {self._group}", "Take out"):
            await self.connection.request(wire.RemoveFromGroup(group=self._group, names=names))
            self.flash(f"Took {wording.count(len(names), 'player')} out.", "good")

    async def _pick_members(self, title: str, verb: str) -> list[str] | None:
        members = await all_players(self.connection, self._group)
        return await self.ask(Pick(title, described(members), verb))

    async def _choose_file(self, kind: str, own: str | None) -> None:
        items = [Item("Another file…", "other"), Item("As everyone else", "usual")]
        answer = await self.ask(Choose(own, items)) if own else "other"
        if answer == "usual":
            await self._set(files={kind: None})
        elif answer and (file := await choose_file(self, kind)):
            await self._set(files={kind: file.file})

    async def _switch(self, game: str | None, own: bool | None) -> None:
        say = wording.openness if game else wording.on_or_off
        items = [Item(say(True), "on"), Item(say(False), "off"), Item("As everyone else", "server")]
        title = f"{(game or 'chat').capitalize()} for {self._group}"
        start = {True: "on", False: "off", None: "server"}[own]
        if now := await self.ask(Choose(title, items, start=start)):
            await (self._set(games={game: now}) if game else self._set(chat=now))

    async def _set(self, **fields: Any) -> None:
        await self.connection.request(wire.SetGroup(group=self._group, **fields))

    async def _bring_back(self) -> None:
        await self.connection.request(wire.ArchiveGroups(groups=[self._group], archived=False))

    async def _rename(self) -> None:
        async def rename(name: str) -> wire.GroupDetails:
            return await self.connection.request(wire.RenameGroup(group=self._group, new_name=name))

        fields = [Field("New name", self._group, max_length=MAX_GROUP_LENGTH)]
        if group := await self.ask(
            Form(f"Rename {self._group}", "", fields, rename, verb="Rename")
        ):
            self._group = group.name

    async def _delete(self) -> None:
        question = Confirm(
            f"Delete {self._group}?", wording.DELETING_A_GROUP, yes="Delete", careful=True
        )
        if await self.ask(question):
            await self.connection.request(wire.DeleteGroup(group=self._group))
            self.action_back()


async def archive(page: Page, names: list[str]) -> None:
    items = [
        Item("Those who are in no other group", False, "The rest have moved up"),
        Item("All of them", True, "They leave their clubs too"),
    ]
    text = "Its reports are kept. Who has left, and comes off the lists and top tens?"
    all_leave = await page.ask(Choose(f"Archive {', '.join(names)}", items, text))
    if all_leave is not None:
        done = await page.connection.request(wire.ArchiveGroups(groups=names, all_leave=all_leave))
        page.flash(wording.archived(done), "good")
