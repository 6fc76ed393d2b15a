"""Choosing a file on this machine, to open or to save."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, OptionList, Static

from client.shell.dialogs import Confirm, Dialog, button
from client.shell.page import Page
from client.widgets.text import plain
from protocol.errors import Code, Refusal


async def pick_to_open(page: Page, title: str, suffixes: Sequence[str] = ()) -> Path | None:
    """An existing file. Those with other suffixes are not listed, but can be typed."""
    _refuse_guest(page)
    return await page.ask(_FilePicker(title, suffixes, None))


async def pick_to_save(page: Page, title: str, name: str) -> Path | None:
    """Where to write, starting from the suggested `name`. Replacing a file is confirmed."""
    _refuse_guest(page)
    while path := await page.ask(_FilePicker(title, [Path(name).suffix], name)):
        question = Confirm("Replace the file?", f"{path} exists.", yes="Replace", careful=True)
        if not path.exists() or await page.ask(question):
            return path
        name = str(path)
    return None


def dropped_path(typed: str, folder: Path) -> Path:
    """A file dragged into a terminal arrives in quotes or, from Finder, with backslashes."""
    unquoted = typed.removeprefix("& ").strip("'\"")
    forms = [typed, unquoted, unquoted.replace("'\\''", "'"), re.sub(r"\\(.)", r"\1", typed)]
    for form in forms:
        with suppress(OSError, ValueError, RuntimeError):
            if (folder / Path(form).expanduser()).exists():
                return Path(form)
    return Path(unquoted if os.sep == "\\" else unquoted.replace("\\ ", " "))


def _refuse_guest(page: Page) -> None:
    if page.app.guest:
        raise Refusal(Code.FORBIDDEN, "Files cannot be opened or saved from a browser.")


class _FilePicker(Dialog[Path]):
    def __init__(self, title: str, suffixes: Sequence[str], name: str | None) -> None:
        super().__init__(title)
        self.add_class("file-picker")
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)
        self._saving = name is not None
        self._folder = Path()
        self._listed: list[Path] = []
        self._place = Static(id="place")
        self._list = OptionList(markup=False, compact=True)
        self._field = Input(name, placeholder="or type a name or a path", compact=True)
        self._problem = Static(id="problem")

    def compose_fields(self) -> ComposeResult:
        yield from (self._place, self._list, self._field, self._problem)

    def compose_buttons(self) -> ComposeResult:
        yield button("Save" if self._saving else "Open", "submit")
        yield button("Cancel", "cancel")

    def on_mount(self) -> None:
        self._go_to(self._folder)
        (self._field if self._saving else self._list).focus()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable:
            event.stop()
            self._type(event.character)

    def on_paste(self, event: events.Paste) -> None:
        self._type(event.text.strip().partition("\n")[0])

    def _type(self, text: str) -> None:
        """What is typed or dropped on the list is meant for the field."""
        if self.focused is not self._field:
            self._field.clear()
            self._field.select_on_focus = False
            self.set_focus(self._field)
        self._field.insert_text_at_cursor(text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._go_to(self._listed[event.option_index])

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if typed := self._field.value.strip():
            self._go_to(dropped_path(typed, self._folder), typed=True)
        elif self._list.highlighted is not None:
            self._go_to(self._listed[self._list.highlighted])

    def _go_to(self, path: Path, typed: bool = False) -> None:
        try:
            path = (self._folder / path.expanduser()).resolve()
            if path.is_dir():
                self._open_folder(path)
                if typed:
                    self._field.clear()
            elif path.is_file() or (self._saving and path.parent.is_dir()):
                self.answer(path)
            else:
                missing = f"folder {path.parent}" if self._saving else f"file {path}"
                self._problem.update(plain(f"There is no {missing}."))
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or "it is not a path"
            self._problem.update(plain(f"Cannot open that: {reason}."))

    def _open_folder(self, folder: Path) -> None:
        with os.scandir(folder) as entries:
            found = sorted(
                (not entry.is_dir(), entry.name.casefold(), entry.name)
                for entry in entries
                if not entry.name.startswith(".")
                and (entry.is_dir() or entry.name.lower().endswith(self._suffixes or ""))
            )
        self._folder = folder
        self._listed = [folder.parent, *(folder / name for _, _, name in found)]
        labels = ["../", *(name if is_file else f"{name}/" for is_file, _, name in found)]
        self._list.set_options(plain(f" {label}") for label in labels)
        self._list.highlighted = 0
        self._place.update(plain(str(folder)))
        self._problem.update("")
