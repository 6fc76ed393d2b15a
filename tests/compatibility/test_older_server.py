"""Against a server of release 1.0.0, this version's clients offer and send only what that has."""

import pytest

from client.connection import Connection
from client.keyring import Keyring
from protocol.cube import CreateCube, LoadGame
from protocol.errors import Refusal
from protocol.hangman import CreateHangman
from protocol.profiles import GetDaily
from protocol.revisions import Since
from server.games.registry import GAMES
from server.handlers.base import all_handlers
from tests.compatibility.record import FIXTURES
from tests.support.admin import managing
from tests.support.screens import signed_in

RELEASED = set((FIXTURES / "1.0.0" / "names.txt").read_text().splitlines())
TOO_OLD = "This server is too old for that."
# Release 1.0.0 ignores these to no harm, or the client does without them.
HARMLESS = {
    *("Login.new", "Login.remember", "Login.revision", "ListGroups.archived"),
    *("ListGroupResults.since", "ListGroupResults.until", "WatchRace.everyone"),
    *("CorrectResult.board", "ShowTournament.before", "ShowTournament.entrant"),
}


def path_of(model):
    return f"{model.__module__}.{model.__name__}"


@pytest.fixture
async def server(start_server, monkeypatch):
    """It says that it is of revision 0, and knows only the requests of 1.0.0."""
    handlers = {
        kind: handler
        for kind, handler in all_handlers().items()
        if f"name {path_of(handler.request)}" in RELEASED
    }
    monkeypatch.setattr("server.net.listener.all_handlers", lambda: handlers)
    monkeypatch.setattr("server.handlers.accounts.REVISION", 0)
    return await start_server()


def test_each_field_added_to_a_released_request_says_since_when():
    requests = [handler.request for handler in all_handlers().values()]
    unmarked = {
        f"{model.__name__}.{name}"
        for model in (*requests, *(game.create_request for game in GAMES))
        if f"name {path_of(model)}" in RELEASED
        for name, field in model.model_fields.items()
        if f"field {path_of(model)}.{name}" not in RELEASED
        and not any(isinstance(mark, Since) for mark in field.metadata)
    }
    assert unmarked == HARMLESS


async def test_a_connection_refuses_what_the_server_lacks(server):
    async with Connection(server.url, keyring=Keyring()) as connection:
        await connection.login("ada")
        for request in (
            GetDaily(),
            CreateCube(puzzle="rated"),
            CreateHangman(source="missed"),
            LoadGame(moves=[]),
        ):
            with pytest.raises(Refusal, match=TOO_OLD):
                await connection.request(request)
        assert (await connection.request(CreateHangman())).room == 1


async def test_new_commands_and_options_say_that_it_is_too_old(admin, tmp_path):
    (words := tmp_path / "words.txt").write_text("lion,The lion has a mane.\n")
    for arguments in (
        ("series", "list"),
        ("online", "--group", "7B"),
        ("set-words", words, "--language", "fr"),
        ("tournament", "create", "Cup", "--game", "cube", "--format", "arena"),
        ("tournament", "create", "Cup", "--game", "cube", "--format", "knockout", "--third-place"),
    ):
        assert TOO_OLD in await admin.fails(*arguments)
    assert await admin.lists("tournament", "list") == []
    assert "words.txt" in await admin.says("set-words", words)


async def offers(user, keys, shown, *lacking):
    await user.press(*keys)
    await user.sees(shown)
    assert [text for text in (*lacking, TOO_OLD) if text in user.text()] == []


async def test_the_players_menus_leave_out_what_it_lacks(server):
    async with signed_in(server.url) as user:
        await offers(user, [], "Switch player", "Today", "Sign out")
        await offers(user, ["6"], "no tournaments yet")
        await offers(user, ["escape", "1", "1"], "Load a saved game", "Puzzles")
        await offers(user, ["escape", "2"], "choose a level", "no tip", "missed", "day's")
        await offers(user, ["escape", "3"], "Very easy", "Practi")


async def test_the_managers_menus_leave_out_what_it_lacks(server):
    async with managing(server) as user:
        await offers(user, [], "House rules", "Assignments", "Eyes on me", "Series", "merge")
        await offers(user, ["t"], "New tournament", "New series", "Projector")
