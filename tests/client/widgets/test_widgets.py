import subprocess
import sys

import pytest
from textual.events import Paste
from textual.widgets import Input, Static

from client.player.app import PlayerApp
from client.shell.dialogs import Choose, Confirm
from client.shell.file_picker import pick_to_open, pick_to_save
from client.shell.page import Page
from client.widgets.chart import Chart
from client.widgets.menu import Heading, Item, Menu
from client.widgets.table import Sheet, Table
from tests.support.screens import running
from tests.support.scripted import scripted

AWKWARD = "[/] [b \x1b[31m名前"
AS_SHOWN = "[/] [b [31m名前"


class Bench(Page):
    HELP = "# Rules\nOne line\nruns on.\n" + "\n  kept\n" * 30

    def __init__(self, *widgets):
        super().__init__()
        self.widgets = widgets
        self.answers = []

    def compose_body(self):
        yield from self.widgets

    def on_menu_chosen(self, event):
        self.answers.append(event.value)

    def put(self, question):
        async def note():
            self.answers.append(await question())

        self.attempt(note())


@pytest.fixture
def bench():
    """Runs `steps(user, page)` on a page that holds the widgets."""

    async def run(steps, *widgets, **options):
        async with scripted() as script, running(PlayerApp(script.url, **options)) as user:
            await user.app.push_screen(page := Bench(*widgets))
            await steps(user, page)

    return run


async def test_a_menu_is_worked_by_number_arrows_or_mouse(bench):
    entries = [Item("First", "a"), Heading("More"), Item("Shut", "b", "", False), Item("Last", "c")]

    async def steps(user, page):
        await user.press("2", "3", "up", "enter")
        await user.click("Last")
        await user.until(lambda: len(page.answers) == 3)
        assert page.answers == ["c", "a", "c"]
        menu.show([Item("New", "n"), *entries])
        assert menu.current == "c"

    await bench(steps, menu := Menu(entries))


async def test_users_text_is_shown_as_it_is_everywhere(bench):
    async def steps(user, page):
        table.show(Sheet([AWKWARD], [[AWKWARD]]))
        page.title = AWKWARD
        page.flash(AWKWARD)
        user.app.toast(AWKWARD, AWKWARD)
        await user.until(lambda: user.text().count(AS_SHOWN) == 8)
        user.app.clear_notifications()
        page.put(lambda: page.ask(Confirm(AWKWARD, AWKWARD, yes=AWKWARD)))
        await user.sees(f"{AS_SHOWN} (y)")
        assert "\x1b" not in user.text()

    await bench(steps, Menu([Item(AWKWARD, 1, AWKWARD)]), table := Table())


async def test_ascii_mode_covers_borders_scrollbars_and_charts(bench):
    async def steps(user, page):
        chart.show([1, 5, 9])
        await user.sees("9 │")
        user.app.change_settings(ascii=True)
        await user.until(lambda: user.text().isascii())
        await user.sees("+=+")
        await user.click("Help")
        await user.sees("One line runs on.")
        assert user.text().isascii()

    chart = Chart()
    chart.styles.height = 3
    await bench(steps, Static("┏━┓"), chart)


async def test_a_small_terminal_gets_a_notice_and_recovers(bench):
    async def steps(user, page):
        page.put(lambda: page.ask(Choose("Pick", [Item("Only", 1)])))
        await user.sees("Only")
        await user.pilot.resize_terminal(1, 1)
        await user.until(lambda: user.screen.size.height == 1)
        await user.pilot.resize_terminal(39, 30)
        await user.sees("It is 39×30")
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Only")
        await user.press("escape")
        await user.sees("Board")

    await bench(steps, Static("Board"))


async def test_files_are_picked_to_open_and_to_save(bench, tmp_path, monkeypatch):
    (tmp_path / "books").mkdir()
    for name in ("[b]ook.TXT", "other.png"):
        (tmp_path / "books" / name).touch()
    monkeypatch.chdir(tmp_path)
    book = tmp_path / "books" / "[b]ook.TXT"

    async def steps(user, page):
        page.put(lambda: pick_to_open(page, "Open", [".txt"]))
        await user.click("books/")
        await user.sees("[b]ook.TXT")
        assert "other.png" not in user.text()
        await user.press("tab", "x", "enter")
        await user.sees("There is no file")
        await user.click("[b]ook")
        await user.until(lambda: page.answers == [book])

        page.put(lambda: pick_to_save(page, "Save as", str(book)))
        await user.sees("Save as")
        await user.press("enter")
        await user.sees("Replace the file?")
        await user.press("enter")
        await user.sees("Save as")
        await user.press("n", "enter")
        await user.until(lambda: page.answers == [book, tmp_path / "n"])

    await bench(steps)


async def test_a_name_typed_or_dropped_on_the_pickers_list_opens_that_file(
    bench, tmp_path, monkeypatch
):
    book = tmp_path / "a book.txt"
    book.touch()
    monkeypatch.chdir(tmp_path)

    async def steps(user, page):
        page.put(lambda: pick_to_open(page, "Open"))
        await user.sees("a book.txt")
        await user.press(*"a book.txt", "enter")
        await user.until(lambda: page.answers == [book])

        page.put(lambda: pick_to_open(page, "Open"))
        await user.sees("a book.txt")
        page.app.post_message(Paste(f"'{book}' "))
        await user.until(lambda: page.app.screen.query_one(Input).value)
        await user.press("enter")
        await user.until(lambda: page.answers == [book, book])

    await bench(steps)


async def test_a_guest_reaches_no_file_and_saves_no_setting(bench, home):
    async def steps(user, page):
        page.put(lambda: pick_to_open(page, "Open"))
        await user.sees("Files cannot be opened or saved")
        user.app.change_settings(theme="light")
        await user.app.connect()
        await user.app.connection.login("ada")
        assert user.app.look.scheme == "light"
        assert not home.exists()

    await bench(steps, guest=True)


def test_no_color_has_a_palette_of_its_own(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert PlayerApp().look.scheme == "mono"


def test_the_first_screen_needs_no_slow_library():
    program = "import sys, client.player.cli, client.player.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pydantic", "websockets", "cryptography", "filelock", "typer"} & set(loaded)


def test_a_fault_is_one_line_and_a_log_without_secrets(home, capsys, monkeypatch):
    class Faulty(PlayerApp):
        def on_mount(self):
            password = "hunter" + "2"
            raise ValueError(len(password))

    app = Faulty()
    monkeypatch.setattr(app, "run", lambda: PlayerApp.run(app, headless=True))
    monkeypatch.setattr(app, "connect", None)
    assert app.launch() == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "Your games are kept" in line
    log = (home / "client-fault.log").read_text(encoding="utf-8")
    assert "ValueError: 7" in log
    assert "hunter2" not in log
