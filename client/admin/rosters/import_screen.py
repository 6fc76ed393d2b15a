"""Importing a class list on screen: the file, its group, a preview, and then the slips."""

from client.admin.preview import preview
from client.admin.rosters import importing
from client.admin.rosters.slips_screen import SlipsScreen
from client.managing.requests import OnProgress
from client.managing.uploads import Checked, open_file
from client.shell.dialogs import Confirm, Prompt
from client.shell.file_picker import pick_to_open
from client.shell.page import Page
from protocol.previews import Reading
from protocol.rosters import MAX_GROUP_LENGTH, Imported, Slips

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".xml", ".docx", ".html", ".htm")


async def import_class_list(page: Page, accounts_file: bool) -> None:
    title = "Import an accounts file" if accounts_file else "Import a class list"
    if not (path := await pick_to_open(page, title, () if accounts_file else _SUFFIXES)):
        return
    advice = "Which group are they in? Leave this empty if the file says, or for none."
    group = await page.ask(Prompt(path.name, advice, max_length=MAX_GROUP_LENGTH))
    if group is None:
        return
    file, can_skip = await open_file(path), page.app.server_revision > 0
    listed = importing.ListFile(file, accounts_file, group, skip_bad_rows=can_skip)
    if (settled := await _settle(page, listed)) is None:
        return
    listed, planned = settled
    closing = planned.slips > 0 and await _wants_registration_closed(page)

    async def carry_out(report: OnProgress) -> tuple[str, Slips]:
        done, slips = await importing.import_list(page.connection, listed, report)
        if closing:
            await importing.close_registration(page.connection)
        return importing.import_lines(done, preview=False)[0], slips

    page.app.push_screen(SlipsScreen(carry_out))


async def _settle(
    page: Page, listed: importing.ListFile
) -> tuple[importing.ListFile, Imported] | None:
    """The list as the manager wants it read, and what importing it will do."""
    plans: list[Imported] = []

    async def check(upload: int, reading: Reading, report: OnProgress) -> Checked:
        report("Reading", 0, 0)
        planned = await importing.preview_list(
            page.connection, listed._replace(reading=reading), upload
        )
        plans[:] = [planned]
        lines = importing.import_lines(planned, preview=True)
        if planned.problems and planned.findings and planned.findings.taken > 0:
            lines[0] += " Bad rows are under Left out."
        return Checked(upload, lines, planned.findings)

    while accepted := await preview(page, listed.file, check, "Import", listed.reading):
        listed, [planned] = listed._replace(reading=accepted.reading), plans
        question = Confirm(
            "Import without these rows?", "\n".join(planned.problems), yes="Import", careful=True
        )
        if not planned.problems or await page.ask(question):
            return listed, planned
    return None


async def _wants_registration_closed(page: Page) -> bool:
    question = Confirm(
        "Close registration too?",
        "Then only those with a slip or an account can get in, and a mistyped name "
        "can't become a new player. You can open it again at any time.",
        yes="Close it",
        no="Leave it open",
        careful=True,
    )
    return await importing.is_registration_open(page.connection) and bool(await page.ask(question))
