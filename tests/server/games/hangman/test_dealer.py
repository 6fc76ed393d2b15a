"""Races, set work, the day's word and the other ways of being dealt words."""

import msgpack
import pytest

from protocol.errors import Refusal
from protocol.hangman import EndSession, GiveUp, Guess, NextWord
from server.games.dealing import SoloTerms
from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.game import GAME
from server.games.hangman.rules import MOST_TRIES
from server.games.hangman.uploads import WORD_FILES
from store import ledger
from tests.support.hangman import dealt_words, use_file
from tests.support.word_files import STORY

WEEK = "owl\nreceive\naccommodation"


async def started(server, deal):
    content = {digest: await server.services.library.load(digest) for digest in deal.content}
    return GAME.start(msgpack.unpackb(msgpack.packb(deal.setup)), content)


async def kept(server, text):
    """A file that is not the one in use."""
    await use_file(server, text)
    [file] = server.services.library.in_use(WORD_FILES)
    await server.services.library.restore_default(WORD_FILES)
    return file


async def work(server, **terms):
    [deal] = await GAME.deal_work(server.services.dealing.context(GAME), SoloTerms(**terms))
    return await started(server, deal)


def play_out(state, wins):
    while GAME.to_act(state):
        word = state.dealt.word
        action = NextWord() if state.result else Guess(text=word) if wins(state) else GiveUp()
        state = GAME.apply(state, 0, action, 0)
    return state


async def top_ten(wire, level):
    rows = (await wire.ask("top_ten", game="hangman", level=level))["rows"]
    return [(row["name"], row["score"]) for row in rows]


async def test_a_set_list_is_played_whole_and_missed_words_come_round_again(server):
    state = await work(server, level="easy", file=await kept(server, WEEK))
    with pytest.raises(Refusal, match="early"):
        GAME.apply(state, 0, EndSession(), 0)
    done = play_out(state, lambda now: now.is_repeat or now.dealt.word != "receive")
    results = [(r.detail, r.level, r.outcome, r.board, r.assisted) for r in done.results]
    assert sorted(results[:3]) == [
        ("accommodation", "hard", "win", "hard", False),
        ("owl", "easy", "win", "easy", False),
        ("receive", "medium", "loss", "medium", False),
    ]
    assert results[3:] == [("receive", "medium", "win", None, True)]
    assert dict(GAME.items(done)) == {"owl": True, "receive": False, "accommodation": True}
    progress = GAME.progress(done)
    assert (progress.done, progress.out_of, progress.right) == (3, 3, 2)
    assert len(play_out(state, lambda now: False).results) == 3 * MOST_TRIES


async def test_so_many_words_can_be_set_from_a_book(server):
    state = await work(server, level="medium", count=3, file=await kept(server, STORY))
    assert [6 <= len(item.label) <= 10 for item in GAME.items(state)] == [True] * 3


async def test_a_race_has_the_words_that_fewest_entrants_have_met(server):
    await use_file(server, "\n".join(f"{a}{b}t" for a in "bcd" for b in "aeiou"))
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="hangman"))["room"]
    met = await dealt_words(server, room)
    for _ in met:
        await ada.act(room, "give_up")
        await ada.try_act(room, "next_word")
    context = server.services.dealing.context(GAME)
    players = (ada.rooms[room]["players"][0]["number"],)
    terms = SoloTerms(count=5, players=players, switches=frozenset({"no_tip"}))
    state = await started(server, await GAME.deal_race(context, terms, 60_000))
    assert len({item.label for item in GAME.items(state)} - set(met)) == 5
    assert (GAME.view(state, 0)["tip"], GAME.view(state, 0)["worth"]) == ([], 150)
    with pytest.raises(Refusal, match="at most 50"):
        await GAME.deal_race(context, SoloTerms(count=51), 60_000)


async def test_what_was_typed_is_kept_even_when_its_length_was_wrong(server):
    await use_file(server, "receive")
    ada = await server.player("ada")
    room = (await ada.ask("create_room", game="hangman", level="medium"))["room"]
    for text in ["Recive", "re", "recive", "r" * 40]:
        assert (await ada.try_act(room, "guess", text=text))["code"] == "illegal"
    await server.restart()
    ada = await server.player("ada")
    await ada.ask("join_room", room=room)
    for text in ["recieve", "z", "receive"]:
        view = (await ada.act(room, "guess", text=text))["view"]
    assert view["lives"] == 4
    [row] = await server.services.database.read(lambda db: db.execute(ledger.ledger.select()).all())
    assert row.answers.split("\n") == ["recive", "recieve"]


async def test_a_bare_list_gets_tips_from_the_dictionary_and_a_loss_shows_the_meaning(server):
    await use_file(server, "desert")
    definitions = [sense.definition for sense in senses_of("desert")]
    ada = await server.player("ada")
    for action, fields in [("give_up", {}), ("guess", {"text": "desert"})]:
        state = await ada.ask("create_room", game="hangman", level="medium")
        assert (state["view"]["tip"], state["view"]["meanings"]) == (definitions[:1], [])
        view = (await ada.act(state["room"], action, **fields))["view"]
        assert [meaning["definition"] for meaning in view["meanings"]] == definitions
        assert {bool(meaning["pictures"]) for meaning in view["meanings"]} == {view["won"]}


async def test_starting_with_no_tip_earns_more_on_a_top_ten_of_its_own(server):
    await use_file(server, "owl,It hoots,It hunts at night")
    ada = await server.player("ada")
    scores = []
    for tips in range(3):
        state = await ada.ask("create_room", game="hangman", no_tip=True)
        assert (state["view"]["tip"], state["view"]["tip_cost"]) == ([], 50)
        for _ in range(tips):
            view = (await ada.act(state["room"], "tip"))["view"]
            assert (view["tip"], view["more_tips"][0]) == ([], ["It hoots"])
        scores.append((await ada.act(state["room"], "guess", text="owl"))["view"]["score"])
    assert scores == [150, 100, 95]
    assert await top_ten(ada, "easy_no_tip") == [("ada", 345)]
    assert await top_ten(ada, "easy") == []


async def test_a_book_can_be_limited_to_its_less_common_words(server):
    otters = [f"On day {n} we saw that otter by the water." for n in range(5)]
    await use_file(server, " ".join([STORY, "A heron stood there with a vexed eye.", *otters]))
    boss = await server.manager()
    assert (await boss.ask("set_hangman_dealing", less_common=True))["settings"]["pictured_first"]
    words = await dealt_words(server, (await boss.ask("create_room", game="hangman"))["room"])
    assert {"heron", "vexed"} <= set(words)
    assert not {"otter", "water", "eye", "tree"} & set(words)


async def test_the_days_word_is_one_try_and_ranked_only_on_its_day(server):
    ada, bo = await server.player("ada"), await server.player("bo")
    room = (await ada.ask("create_room", game="hangman", source="daily"))["room"]
    [word] = await dealt_words(server, room)
    assert await bo.refused("watch_room", room=room)
    assert (await ada.try_act(room, "end_session"))["code"] == "illegal"
    await ada.act(room, "guess", text=word)
    assert (await ada.ask("create_room", game="hangman", source="daily"))["room"] == room

    await use_file(server, WEEK)
    earlier = (await bo.ask("create_room", game="hangman", source="daily", day="2024-02-29"))[
        "room"
    ]
    await bo.act(earlier, "guess", text=(await dealt_words(server, earlier))[0])
    today = (await bo.ask("create_room", game="hangman", source="daily"))["room"]
    assert await dealt_words(server, today) == [word]
    assert await top_ten(bo, "daily") == [("ada", 200)]
    assert await top_ten(bo, "medium") == []
    assert await bo.refused("create_room", game="hangman", source="daily", day="2999-01-01")


async def test_missed_words_are_practised_with_their_own_clues_until_found(server):
    ada = await server.player("ada")
    for text in ["кот: Он мяукает", "owl: It hoots"]:
        await use_file(server, text)
        await ada.act((await ada.ask("create_room", game="hangman"))["room"], "give_up")
    state = await ada.ask("create_room", game="hangman", source="missed")
    words, clues = await dealt_words(server, state["room"]), {}
    for word in words:
        clues[word] = ada.rooms[state["room"]]["view"]["tip"]
        await ada.act(state["room"], "guess", text=word)
        await ada.try_act(state["room"], "next_word")
    assert clues == {"кот": ["Он мяукает"], "owl": ["It hoots"]}
    assert await top_ten(ada, "easy") == [("ada", 0)]
    assert await ada.refused("create_room", game="hangman", source="missed") == "not_found"


async def test_a_deal_stores_little(server):
    context = server.services.dealing.context(GAME)
    deal = await GAME.deal(context, GAME.create_request(level="hard"))
    assert len(msgpack.packb(deal.setup)) < 600


@pytest.mark.parametrize(
    ("text", "pattern", "guess"),
    [
        ("kırmızı", "_______", "KIRMIZI"),
        ("İnek\tSığır", "____", "İNEK"),
        ("a lot", "_ ___", "A  Lot"),
    ],
)
async def test_a_guess_is_lowered_as_the_language_has_it_and_may_have_spaces(
    server, text, pattern, guess
):
    await use_file(server, text, language="en" if " " in text else "tr")
    state = await work(server)
    assert GAME.view(state, 0)["pattern"] == pattern
    view = GAME.view(GAME.apply(state, 0, Guess(text=guess), 0), 0)
    assert (view["won"], view["lives"]) == (True, 6)
