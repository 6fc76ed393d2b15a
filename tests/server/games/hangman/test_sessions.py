"""Hangman through real sockets."""

import io

import msgpack
import pytest
from PIL import Image

from protocol.errors import Refusal
from server.games.dealing import SoloTerms
from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.game import GAME
from server.games.hangman.uploads import PICTURES
from server.settings import SERVER_RULES, ServerRules
from tests.support.hangman import dealt_words, use_file
from tests.support.word_files import STORY

SPELLINGS = "lion owl fox hen bee said does many very been once were"


async def deal(server, wire, level="easy"):
    room = (await wire.ask("create_room", game="hangman", level=level))["room"]
    return room, await dealt_words(server, room)


async def test_a_session_of_the_built_in_file_is_played_and_scored(server):
    ada, watcher = await server.player("ada"), await server.player("bo")
    room, words = await deal(server, ada, "medium")
    await watcher.ask("watch_room", room=room)
    assert len(set(words)) == 10
    for number, word in enumerate(words):
        view = ada.rooms[room]["view"]
        assert 6 <= len(view["pattern"]) <= 10
        assert (len(view["tip"]) > 1, view["tips_left"], view["picture"]) == (True, 4, None)
        view = (await ada.act(room, "guess", text=word))["view"]
        assert Image.open(io.BytesIO(view["picture"])).format == "PNG"
        if number < 9:
            await ada.act(room, "next_word")
    assert (ada.rooms[room]["status"], view["total"]) == ("finished", 2000)
    rows = (await ada.ask("top_ten", game="hangman", level="medium"))["rows"]
    assert [(row["name"], row["score"]) for row in rows] == [("ada", 2000)]
    await watcher.state(room, lambda state: state["status"] == "finished")


async def test_no_frame_holds_a_word_before_it_is_over(server):
    await use_file(server, "quagga,A quagga had stripes,The last quagga\nwombat,The wombat digs")
    ada, watcher = await server.player("ada"), await server.player("bo")
    room, words = await deal(server, ada, "medium")
    await watcher.ask("watch_room", room=room)
    for text in ["a", "x", "y", "zzzzzz", "x", "zz", "7"]:
        await ada.try_act(room, "guess", text=text)
    await ada.try_act(room, "tip")
    await ada.send("act", room=room, seq=99, action={"type": "give_up"})
    await ada.ask("list_rooms")
    await watcher.state(room, lambda state: state["view"]["lives"] == 3)
    sent = msgpack.packb([ada.frames, watcher.frames])
    assert not [word for word in words if word.encode() in sent]
    await ada.act(room, "give_up")
    assert [word for word in words if word.encode() in msgpack.packb(ada.frames)] == words[:1]


async def test_a_game_outlives_a_new_word_file_and_a_restart(server):
    await use_file(server, "lake\nlane\nlime\nline\nlove")
    ada = await server.player("ada")
    room, _ = await deal(server, ada)
    for letter in "lxyzq":
        before = (await ada.act(room, "guess", text=letter))["view"]
    assert before["candidates"] == ["lake", "lane", "lime", "line", "love"]
    await use_file(server, STORY)
    await server.restart()
    ada = await server.player("ada")
    assert (await ada.ask("join_room", room=room))["view"] == before


async def test_a_spelling_list_is_dealt_whole_before_any_word_returns(server):
    await use_file(server, SPELLINGS.replace(" ", "\n"))
    ada = await server.player("ada")
    _, first = await deal(server, ada)
    await server.restart()
    ada = await server.player("ada")
    _, second = await deal(server, ada)
    assert sorted(first + second[:2]) == sorted(SPELLINGS.split())
    [info] = [game for game in (await ada.ask("list_games"))["games"] if game["game"] == "hangman"]
    assert [level["available"] for level in info["levels"]] == [True, False, False]
    assert await ada.refused("create_room", game="hangman", level="hard") == "unavailable"
    assert await ada.refused("create_room", game="hangman", level="brutal") == "bad_request"


async def test_a_books_pictured_words_come_first_unless_a_manager_says_not(server):
    await use_file(server, STORY + "The wabe was brillig when slithy toves gimbled in the tulgey.")
    boss = await server.manager()

    async def is_pictured_first(name):
        _, words = await deal(server, await server.player(name))
        pictured = [any(sense.pictures for sense in senses_of(word)) for word in words]
        return pictured[0] and pictured == sorted(pictured, reverse=True)

    assert await is_pictured_first("ada")
    await boss.ask("set_hangman_dealing", pictured_first=False)
    assert not all([await is_pictured_first(f"player {n}") for n in range(6)])


async def test_managers_additions_to_the_blocklist_apply_to_the_next_deal(server):
    await use_file(server, STORY)
    await server.services.settings.change(
        SERVER_RULES, ServerRules, blocklist=frozenset({"lion", "baker"})
    )
    _, words = await deal(server, await server.player("ada"))
    assert sorted(words) == ["come", "river", "seen", "tiger"]


async def test_a_manager_changes_a_levels_range(server):
    await use_file(server, "owl\nlion\ntiger\nbadger")
    boss = await server.manager()
    levels = await boss.ask("hangman_levels")
    assert [(row["length"], row["words"]) for row in levels["counts"]] == [
        (n, 1) for n in (3, 4, 5, 6)
    ]
    for change in [{"minimum": 6}, {"maximum": 2}, {"minimum": 0}, {}]:
        assert await boss.refused("set_hangman_level", level="easy", **change) == "bad_request"
    await boss.ask("set_hangman_level", level="easy", minimum=4)
    room, words = await deal(server, boss)
    assert (sorted(words), boss.rooms[room]["view"]["lengths"]) == (
        ["lion", "tiger"],
        "4–5 letters",
    )
    levels = await boss.ask("set_hangman_level", level="easy", maximum=0)
    assert levels["settings"]["easy"] == {"minimum": 4, "maximum": None}


async def test_a_managers_picture_is_shown_for_its_word_and_no_other(server):
    await use_file(server, "quagga\nborogove")
    photo = io.BytesIO()
    Image.new("RGB", (200, 100), "red").save(photo, "JPEG")
    with pytest.raises(Refusal, match="after its word"):
        await use_file(server, photo.getvalue(), "my photo.jpg", PICTURES)
    await use_file(server, photo.getvalue(), "Quagga.JPG", PICTURES)
    ada = await server.player("ada")
    room, words = await deal(server, ada, "medium")
    pictures = {}
    for word in words:
        pictures[word] = (await ada.act(room, "guess", text=word))["view"]["picture"]
        await ada.try_act(room, "next_word")
    assert Image.open(io.BytesIO(pictures["quagga"])).size == (72, 36)
    assert pictures["borogove"] is None


async def test_a_script_of_many_characters_offers_a_screenful(server):
    words = [chr(0xAC00 + 28 * n) + chr(0xB098 + 28 * n + 1) for n in range(40)]
    await use_file(server, "\n".join(words))
    deal = await GAME.deal_race(server.services.dealing.context(GAME), SoloTerms("easy"), 60_000)
    for word, *_, keys in deal.setup["words"]:
        assert len(set(keys)) == 30
        assert set(word) <= set(keys)
