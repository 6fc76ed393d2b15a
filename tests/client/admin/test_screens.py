from client.admin.app import AdminApp
from client.admin.menu import ManagerMenu
from client.net.address import Endpoint
from client.player.app import PlayerApp
from client.shell.sign_in import SignInScreen
from protocol.local import ENTRY_HEADER
from protocol.managing import Announce
from tests.support.admin import managing
from tests.support.cube import seated
from tests.support.managing import ANIMALS, deeds, in_use
from tests.support.screens import running


async def test_the_host_is_offered_the_first_manager(server):
    endpoint = Endpoint(server.url, {ENTRY_HEADER: server.listener.secret})
    async with running(AdminApp(endpoint, name="kim")) as user:
        await user.sees("The first manager")
        await user.press("enter", *"1234", "enter", *"123", "enter")
        await user.sees("The two passwords differ.")
        await user.press("4", "enter")
        await user.reaches(ManagerMenu)
    assert (await server.player("kim", password="1234")).welcome["role"] == "manager"


async def test_the_menu_through_parlour_and_a_reset(server):
    room, ada, _ = await seated(server)
    async with managing(server, PlayerApp) as user:
        labels = [line[9:30].strip() for line in user.lines()[1:-2] if line.strip()]
        first = ["Reset game", "Change game levels", "Add another manager", "Set the word file"]
        assert (labels[:4], labels[-1]) == (first, "Exit game")
        keys = [line[6] for line in user.lines()[1:-2] if line.strip()]
        assert len(set(keys) - {" "}) == len(labels)
        await user.press("enter")
        await user.sees("3 online.")  # And not Reset game.
        await user.press("escape")
        for key in ("enter", "y"):
            await user.press("1")
            await user.click("Cube scores")
            await user.sees("1 unfinished game will end")
            assert not ada.rooms[room]["cancelled"]
            await user.press(key)
            await user.no_longer_sees("will end")
        await user.sees("The backup is on the host")
    await ada.state(room, lambda state: state["cancelled"])


async def test_uploading_a_word_file_and_changing_a_level(server, tmp_path, monkeypatch):
    (tmp_path / "zoo[b].txt").write_bytes(ANIMALS)
    monkeypatch.chdir(tmp_path)
    boss = await server.manager()
    async with managing(server) as user:
        await user.press("4")
        await user.click("Upload a book")
        await user.click("zoo[b].txt")
        await user.sees("Enter: Use it.")
        assert await in_use(boss) == ["built-in"]
        await user.press("enter")
        await user.sees("zoo[b].txt is now in use.")

        await user.press("escape", "2")
        await user.click("Easy")
        await user.sees("That range holds 3 words")
        await user.press("enter", "2")
        await user.sees("That range holds no word.")
        await user.press("enter")
        await user.sees("The word file has no word of 1–2 letters.")
        await user.press("backspace", "4", "enter")
        await user.sees("Easy is now 1–4 letters.")


async def test_the_live_view_follows_play_and_a_player_can_be_found_and_banned(server):
    async with managing(server) as user:
        await user.press("7")
        await user.sees("1 online.")
        odd = await server.player("[/]odd")
        await odd.ask("create_room", game="sudoku")
        await user.sees("Sudoku: Easy")
        await user.press("enter")
        await user.sees("Remove as manager")  # The highlight stayed, though a row came above it.
        await user.press("escape", "escape", "8")
        await user.sees("2 found.")
        await user.press("o", "d", "enter")
        await user.click("Ban")
        await user.click("Ban (y)")
        await user.sees("[/]odd is banned.")
        await odd.closed()

        kim = await server.manager("kim")
        await kim.ask("remove_manager", name="boss")
        await user.reaches(SignInScreen)
        await user.sees("no longer a manager")
    assert await deeds(kim) == ["banned [/]odd", "removed boss as a manager"]


async def test_the_audit_log_uses_a_wide_terminal(server):
    words = "The final starts in five minutes, so please take your seats"
    async with managing(server) as user:
        await user.app.connection.request(Announce(text=words))
        await user.press("h")
        await user.click("Audit log")
        await user.sees("announced: The final")
        assert f"announced: {words}" not in user.text()
        await user.pilot.resize_terminal(120, 30)
        await user.sees(f"announced: {words}")
