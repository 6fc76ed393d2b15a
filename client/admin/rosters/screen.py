"""Class lists: the menu."""

from collections.abc import Awaitable, Callable
from functools import partial

from client.admin.rosters import requests, tables
from client.admin.rosters.import_screen import import_class_list
from client.admin.rosters.report_screen import ReportScreen
from client.admin.rosters.slips_screen import SlipsScreen
from client.managing import wording
from client.managing.requests import OnProgress, pages
from client.shell.dialogs import Choose
from client.shell.file_picker import pick_to_save
from client.shell.menu_page import MenuPage
from client.spreadsheet import save_csv
from client.widgets.menu import Heading, Item
from protocol.rosters import ListGroups, Slips

_GROUP_CELLS = 30


class RostersScreen(MenuPage):
    TITLE = "Class lists"
    HELP = """
        A class list is a CSV, TSV or xlsx file with a Name column. It may also have Number,
        Group, Easy, Medium and Hard. You see what would change before anything does.

        An accounts file has lines of "number name easy medium hard". A line with only a number
        and a name makes a manager.

        Each newcomer gets a slip with a PIN. Importing a list again changes no PIN.
    """

    async def load(self) -> None:
        start = partial(import_class_list, self)
        self.menu.show(
            [
                Item("Import a class list…", partial(start, False), "CSV, TSV or xlsx"),
                Item("Import an accounts file…", partial(start, True), "With its managers"),
                Item("New PIN slips…", self._for_group(self._renew), "When the old ones are lost"),
                Heading(),
                Item("Group report", self._for_group(self._report), "Averages and missed words"),
                Item("Export players…", self._for_group(self._players), "With totals by level"),
                Item("Export results…", self._for_group(self._results), "A row for each game"),
            ]
        )

    async def choose(self, value: Callable[[], Awaitable[None]]) -> None:
        await value()

    def _for_group(
        self, work: Callable[[str | None], Awaitable[None]]
    ) -> Callable[[], Awaitable[None]]:
        async def ask_which() -> None:
            items = [
                Item(wording.shortened(group.name, _GROUP_CELLS), group.name, f"{group.players:,}")
                async for page in pages(self.connection, ListGroups())
                for group in page.groups
            ]
            question = Choose("Which group?", [*items, Item("Every player", "")])
            if (group := await self.ask(question) if items else "") is not None:
                await work(group or None)

        return ask_which

    async def _renew(self, group: str | None) -> None:
        whom = [
            Item("Those who have never signed in", True),
            Item(f"Everyone in {group}" if group else "Every player", False),
        ]
        warning = "The PINs on their old slips will stop working."
        only_new = await self.ask(Choose("New PIN slips for whom?", whom, warning))

        async def renew(report: OnProgress) -> tuple[str, Slips]:
            slips = await requests.renew_slips(self.connection, group, bool(only_new), report)
            return f"New PINs: {len(slips.slips):,}.", slips

        if only_new is not None:
            self.app.push_screen(SlipsScreen(renew))

    async def _report(self, group: str | None) -> None:
        figures = await requests.group_report(self.connection, group)
        self.app.push_screen(ReportScreen(group, figures))

    async def _players(self, group: str | None) -> None:
        figures = await requests.group_report(self.connection, group)
        await self._save("players", tables.players_export(figures.players))

    async def _results(self, group: str | None) -> None:
        results = await requests.group_results(self.connection, group)
        await self._save("results", tables.results_export(results))

    async def _save(self, what: str, grid: tables.Grid) -> None:
        if path := await pick_to_save(self, f"Export {what}", f"{what}.csv"):
            save_csv(path, *grid)
            self.flash(f"Saved {path}.", "good")
