"""Saving a game on the server or in a file, and choosing one to load."""

from pathlib import Path

from client.files import refuse_on_error
from client.games.history import date_text
from client.shell.dialogs import Choose, Confirm, Prompt
from client.shell.file_picker import pick_to_open, pick_to_save
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import level_name
from protocol import cube as wire
from protocol.errors import Code, Refusal

# Choices that no save's name can equal.
_SERVER, _FILE, _DELETE = object(), object(), object()


async def save(page: Page, room: int, suggested_name: str) -> None:
    places = [Item("On the server", _SERVER, "by name"), Item("In a text file", _FILE)]
    place = _SERVER if page.app.guest else await page.ask(Choose("Save this game", places))
    if place is _FILE:
        await _save_in_file(page, room)
    elif place is _SERVER:
        await _save_on_server(page, room, suggested_name[: wire.MAX_SAVE_NAME])


async def _save_on_server(page: Page, room: int, suggested_name: str) -> None:
    prompt = Prompt("Save this game", "Name:", value=suggested_name, max_length=wire.MAX_SAVE_NAME)
    if (name := await page.ask(prompt)) is None:
        return
    try:
        await page.connection.request(wire.SaveGame(room=room, name=name))
    except Refusal as refusal:
        if refusal.code != Code.NAME_TAKEN:
            raise
        if not await page.ask(Confirm("Replace it?", refusal.message, careful=True)):
            return
        await page.connection.request(wire.SaveGame(room=room, name=name, replace=True))
    page.flash(f'Saved as "{name.strip()}".', "good")


async def _save_in_file(page: Page, room: int) -> None:
    file = await page.connection.request(wire.ExportGame(room=room))
    if path := await pick_to_save(page, "Save this game", f"cube-{room}.txt"):
        with refuse_on_error("write", path):
            path.write_text(file.text, encoding="utf-8")
        page.flash(f"Saved in {path}", "good")


async def choose_save(page: Page) -> wire.LoadGame | None:
    """The request that loads the game which the player picks."""
    while True:
        saves = (await page.connection.request(wire.ListSaves())).saves
        entries: list[Entry] = [*map(_item, saves), Heading()]
        if not page.app.guest:
            entries.append(Item("From a file…", _FILE))
        if saves:
            entries.append(Item("Delete a save…", _DELETE))
        text = "" if saves else "You have no games saved on this server."
        choice = await page.ask(Choose("Load a saved game", entries, text))
        if choice is not _DELETE:
            break
        await _delete_one(page, saves)
    if choice is _FILE:
        path = await pick_to_open(page, "Load a saved game", [".txt"])
        return await _with_opponent(page, wire.LoadGame(data=_read(path))) if path else None
    return await _with_opponent(page, wire.LoadGame(name=choice)) if choice else None


async def _with_opponent(page: Page, request: wire.LoadGame) -> wire.LoadGame | None:
    entries: list[Entry] = [
        Item("As it was saved", {}, "with the same opponent"),
        Item("Two at this keyboard", {"opponent": "shared"}),
        Heading("Against the computer"),
        *(
            Item(level_name(level), {"opponent": "computer", "level": level})
            for level in wire.LEVELS
        ),
    ]
    text = "A loaded game counts for no rating or top 10."
    changes = await page.ask(Choose("Who plays on?", entries, text))
    return None if changes is None else request.model_copy(update=changes)


async def _delete_one(page: Page, saves: list[wire.Save]) -> None:
    name = await page.ask(Choose("Delete a save", list(map(_item, saves))))
    if name and await page.ask(Confirm("Delete it?", name, yes="Delete", careful=True)):
        await page.connection.request(wire.DeleteSave(name=name))


def _item(saved: wire.Save) -> Item:
    # The suggested name is that of the players, whom the summary names too.
    summary = saved.summary.removesuffix(f", {saved.name}")
    return Item(saved.name, saved.name, f"{date_text(saved.at)} · {summary}")


def _read(path: Path) -> bytes:
    """One byte more than a save may have is enough for the server to say it is too large."""
    with refuse_on_error("open", path), path.open("rb") as file:
        return file.read(wire.MAX_SAVE_BYTES + 1)
