"""Importing a class list on screen: the file, its group, a preview, and then the slips."""

from functools import partial

from client.admin.preview import PreviewDialog
from client.admin.progress import with_progress
from client.admin.rosters import requests, tables
from client.admin.rosters.slips_screen import SlipsScreen
from client.managing.requests import OnProgress
from client.shell.dialogs import Prompt
from client.shell.file_picker import pick_to_open
from client.shell.page import Page
from protocol.rosters import MAX_GROUP_LENGTH, Slips

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt")


async def import_class_list(page: Page, accounts_file: bool) -> None:
    title = "Import an accounts file" if accounts_file else "Import a class list"
    if not (path := await pick_to_open(page, title, () if accounts_file else _SUFFIXES)):
        return
    advice = "Which group are they in? Leave this empty if the file says, or for none."
    group = await page.ask(Prompt(path.name, advice, max_length=MAX_GROUP_LENGTH))
    if group is None:
        return
    file = requests.ListFile(path, accounts_file, group)
    plan = await with_progress(page, path.name, partial(requests.send_list, page.connection, file))
    if plan is None:
        return

    async def carry_out(report: OnProgress) -> tuple[str, Slips]:
        done, slips = await requests.import_list(page.connection, file, report)
        return tables.import_lines(done, preview=False)[0], slips

    verb = "Import" if plan.added or plan.changed else None
    if await page.ask(PreviewDialog(path.name, tables.import_lines(plan, preview=True), verb)):
        page.app.push_screen(SlipsScreen(carry_out))
