import asyncio
import socket

import pytest

from client.connection import Connection
from client.errors import KeyChanged, Unreachable
from client.keyring import FileKeyring
from client.net import link
from client.net.address import Endpoint
from protocol.accounts import Announcement, SetPassword
from protocol.codec import REVISION
from protocol.cube import ReviewGame
from protocol.errors import Refusal
from protocol.lobby import LeaveLobby, Lobby, QuickPair, WatchLobby
from protocol.managing import GetRules
from protocol.rooms import CreateRoom, JoinRoom, LeaveRoom, State, WatchRoom
from protocol.tournaments import ShowTournament
from server.handlers.base import all_handlers
from tests.support.scripted import HANG_UP, certificate, error, scripted, state, welcome
from tests.support.wire import eventually


@pytest.fixture
async def script():
    async with scripted() as script:
        script.replies["join_room"] = state()
        yield script


@pytest.fixture
async def ada(script):
    """Signed in, and seated in room 1."""
    async with Connection(script.url) as connection:
        await connection.login("ada")
        await connection.request(JoinRoom(room=1))
        yield connection


def saved_token(identity):
    return FileKeyring().token(identity, "ada", "none")


async def test_actions_go_in_order_each_with_the_latest_seq(script, ada):
    script.replies["act"] = [state(version=n + 1, seq=n) for n in (1, 2, 3)]
    await asyncio.gather(*(ada.act(1, {"type": name}) for name in "abc"))
    sent = [(act["action"]["type"], act["seq"]) for act in script.asked("act")]
    assert sent == [("a", 0), ("b", 1), ("c", 2)]


async def test_older_states_and_unknown_pushes_and_fields_are_ignored(script, ada):
    versions = []
    ada.listen(State, lambda state: versions.append(state.version))
    pushes = [state(version=5, novel=1), state(version=4), {"type": "novel"}, {"type": "state"}, {}]
    for push in [*pushes, state(version=6, status="adjourned")]:
        await script.push(push)
    await eventually(lambda: 6 in versions)
    assert versions == [5, 6]


async def test_an_unknown_code_is_a_refusal_like_any_other(script, ada):
    script.replies["act"] = error("too_tired", "Go to bed.")
    with pytest.raises(Refusal, match="Go to bed") as refused:
        await ada.act(1, {"type": "a"})
    assert refused.value.code == "too_tired"


async def test_a_stale_action_is_refused_and_brings_the_current_state(script, ada):
    script.replies["act"] = error("stale", state=state(version=3, seq=1))
    with pytest.raises(Refusal):
        await ada.act(1, {"type": "a"})
    assert ada.state(1).seq == 1


async def test_an_action_whose_reply_was_lost_is_resent_with_the_same_seq(script, ada):
    played = state(version=2, seq=1)
    script.replies |= {"act": [HANG_UP, error("stale", state=played)], "join_room": played}
    assert (await ada.act(1, {"type": "a"})).seq == 1
    assert [act["seq"] for act in script.asked("act")] == [0, 0]


async def test_a_room_is_created_once_though_asked_for_twice(script, ada):
    script.replies["create_room"] = [HANG_UP, state(room=2)]
    await ada.request(CreateRoom(game="cube"))
    first, second = script.asked("create_room")
    assert first["key"] == second["key"] is not None


async def test_what_is_not_safe_to_repeat_is_not_repeated(script, ada):
    script.replies["set_password"] = HANG_UP
    with pytest.raises(Unreachable, match="Check whether"):
        await ada.request(SetPassword(password="secret"))
    await ada.request(LeaveLobby())
    assert len(script.asked("set_password")) == 1


async def test_a_new_link_returns_to_what_was_followed_and_not_to_what_was_left(script, ada):
    script.replies |= {
        "watch_room": [state(room=3, seat=None), state(room=2, seat=None)],
        "watch_lobby": {"type": "lobby", "waiting": []},
    }
    for request in (WatchRoom(room=3), WatchRoom(room=2), LeaveRoom(room=3), WatchLobby()):
        await ada.request(request)
    lobbies = []
    ada.listen(Lobby, lobbies.append)
    script.requests.clear()
    script.hang_up()
    await eventually(lambda: lobbies)
    assert [(r["type"], r.get("room", r.get("token"))) for r in script.requests] == [
        ("login", "given"),
        ("join_room", 1),
        ("watch_room", 2),
        ("watch_lobby", None),
    ]


async def test_a_room_that_went_while_away_ends_with_the_reason(script, ada):
    script.replies["join_room"] = error("not_found", "There is no such room.")
    script.hang_up()
    states = [state async for state in ada.follow(1)]
    assert states[-1].cancelled == "There is no such room."


async def test_a_silent_link_is_noticed(script, monkeypatch):
    monkeypatch.setattr(link, "PING_SECONDS", 0.05)
    monkeypatch.setattr(link, "PONG_SECONDS", 0.05)
    async with Connection(script.url):
        await eventually(lambda: script.sockets)
        script.sockets[0].transport.pause_reading()
        await eventually(lambda: len(script.sockets) > 1)
        script.sockets[0].transport.abort()


async def test_a_dismissed_connection_stays_away(script, ada):
    await script.push({"type": "dismissed", "message": "A manager sent you out."})
    await eventually(lambda: ada.ended)
    script.hang_up()
    with pytest.raises(Refusal, match="sent you out"):
        await ada.request(WatchLobby())
    await ada._reconnector
    assert len(script.sockets) == 1


async def test_one_listeners_fault_does_not_silence_another(script, ada):
    heard = []
    ada.listen(Announcement, lambda _: 1 / 0)
    ada.listen(Announcement, heard.append)
    await script.push({"type": "announcement", "name": "bo", "text": "Tea"})
    await eventually(lambda: heard)
    assert heard[0].text == "Tea"


async def test_a_new_names_token_is_saved_before_it_is_sent(script):
    script.replies["login"] = HANG_UP
    async with Connection(script.url) as connection:
        signing_in = asyncio.create_task(connection.login("ada"))
        await eventually(lambda: script.requests)
        assert saved_token(script.url) == script.requests[0]["token"]
        script.replies["login"] = welcome()
        await signing_in
    assert len({login["token"] for login in script.requests}) == 1


async def test_a_renamed_players_token_moves_to_the_new_name(script):
    async with Connection(script.url) as connection:
        await connection.login("old name")
    assert saved_token(script.url) == "given"
    assert FileKeyring().token(script.url, "old name", "none") == "none"


async def test_a_server_that_lost_the_account_ends_the_connection(script, ada):
    script.replies["login"] = welcome(created=True)
    script.hang_up()
    assert "no longer has your account" in (await eventually(lambda: ada.ended)).message


@pytest.mark.parametrize("reply", [welcome(keep_token=False), error("name_taken")])
async def test_no_token_is_left_on_a_shared_computer_or_for_a_refused_name(script, reply):
    script.replies["login"] = reply
    async with Connection(script.url) as connection:
        await asyncio.gather(connection.login("ada"), return_exceptions=True)
    assert saved_token(script.url) == "none"


async def test_a_password_never_leaves_the_machine_unencrypted(script, monkeypatch):
    monkeypatch.setattr(Endpoint, "loopback", False)
    async with Connection(script.url) as connection:
        for attempt in (
            connection.login("ada", "pw"),
            connection.request(SetPassword(password="pw")),
        ):
            with pytest.raises(Refusal, match="never sent unencrypted"):
                await attempt
    assert script.requests == []


async def test_a_proxy_in_the_environment_is_not_used(script, monkeypatch):
    async with scripted() as proxy:
        for name in ("http_proxy", "https_proxy", "ws_proxy"):
            monkeypatch.setenv(name, proxy.url.replace("ws:", "http:"))
        monkeypatch.setenv("no_proxy", "")
        async with Connection(script.url) as connection:
            assert (await connection.login("ada")).number == 1


async def test_a_token_follows_its_key_to_a_new_address_and_reaches_no_other_key(tmp_path):
    pem, tokens = certificate(tmp_path), []
    for each in (pem, pem, certificate(tmp_path)):
        async with scripted(each) as script, Connection(script.url) as connection:
            await connection.login("ada")
            tokens.append(script.requests[0]["token"])
    assert [token == "given" for token in tokens] == [False, True, False]


async def test_a_changed_key_is_sent_nothing_until_it_is_trusted(tmp_path):
    async with scripted(certificate(tmp_path)) as script:
        async with Connection(script.url) as connection:
            await connection.login("ada")
            script.tls.load_cert_chain(certificate(tmp_path))
            script.hang_up()
            await eventually(lambda: connection.ended)
        with pytest.raises(KeyChanged) as changed:
            await Connection(script.url).open()
        assert len(script.handshakes) == len(script.requests) == 1

        FileKeyring().trust(changed.value.place, changed.value.key_hash)
        async with Connection(script.url) as connection:
            await connection.login("ada")
        assert script.requests[-1]["token"] != "given"


async def test_failures_say_what_to_check(script, tmp_path):
    async with scripted(certificate(tmp_path)) as secure:
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            advice = {
                f"127.0.0.1:{unused.getsockname()[1]}": "Check the address",
                script.url.replace("ws:", "wss:"): "does not offer encryption",
                secure.url.replace("wss:", "ws:"): "try wss://",
            }
            for address, words in advice.items():
                with pytest.raises(Unreachable, match=words):
                    await Connection(address).open()


@pytest.mark.parametrize(
    "read", [ShowTournament(tournament=1), ReviewGame(room=1), GetRules()], ids=lambda r: r.type
)
async def test_a_read_is_sent_again_after_a_dropped_link(script, ada, read):
    script.replies[read.type] = [HANG_UP, error("not_found", "The second try.")]
    with pytest.raises(Refusal, match="The second try"):
        await ada.request(read)


def test_every_read_is_declared_repeatable_and_a_second_pairing_is_not():
    verbs = ("Get", "List", "Show", "Plan", "Review", "Export", "Watch")
    requests = [handler.request for handler in all_handlers().values()]
    reads = [request for request in requests if request.__name__.startswith(verbs)]
    assert len(reads) > 30
    assert [read for read in reads if not read.repeatable] == []
    assert not QuickPair.repeatable


async def test_signing_in_says_the_protocols_revision(script, ada):
    assert script.asked("login")[0]["revision"] == REVISION
