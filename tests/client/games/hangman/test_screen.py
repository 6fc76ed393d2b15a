import io

import pytest
from PIL import Image

from client.games.hangman.card import Layout, MeaningCard, Sense, layout_for
from client.games.hangman.entry import ENTRY
from client.games.hangman.picture import drawn
from protocol.hangman import CreateHangman, GiveUp
from protocol.rooms import JoinRoom, WatchRoom
from protocol.scores import Statistics, Tally
from server.games.dealing import SoloTerms
from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.game import GAME
from server.games.interface import Forfeit
from server.rooms.seating import seats_for_players
from tests.support.hangman import dealt_words, use_file
from tests.support.screens import signed_in

LONGEST = "pneumonoultramicroscopicsilicovolcanoconiosis"


async def guess(user, text):
    await user.press(*text, "enter")


async def test_a_word_is_won_by_keys_and_mouse(server):
    await use_file(server, "lion\tThe [b]old[/] lion is a lion.\tIt has a mane")
    async with signed_in(server.url) as user:
        await user.click("Play game")
        await user.click("Hangman")
        await user.click("Easy")
        await user.sees("The [b]old[/] XXXX is a XXXX.")
        await user.sees("Your guess (1–5 letters):")
        await guess(user, "l")
        await user.click("N   O")
        await user.sees("LXXN is a LXXN.")
        await guess(user, "io")
        await user.sees("Type one letter, or all 4")
        await guess(user, "q")
        await user.sees("5 of 6")
        await user.press("f2")
        await user.sees("It has a mane")
        await user.press("f2")
        await user.sees("There are no more tips")
        await user.sees("F2 Tip")
        await guess(user, "lion")
        await user.sees("Session over: 1 of 1 found, 85 points")
        await user.sees("▄")
        assert user.screen.query_one(MeaningCard).size.height >= 16
        await user.click("Play again")
        await user.sees("XXXX is a XXXX.")


async def test_a_loss_stays_on_screen_until_the_player_goes_on(server):
    await use_file(server, "gyre: She gyre no.\ntove: She tove so.")
    async with signed_in(server.url) as user:
        screen = await user.play(CreateHangman())
        first, second = await dealt_words(server, screen.state.room)
        for letter in "qnxz":
            await guess(user, letter)
        await user.sees("It is one of these")
        await guess(user, "j")
        await guess(user, "k")
        await user.sees(f"She {first.upper()}")
        await guess(user, "v")
        await user.press("enter")
        await user.sees("WORD 2 OF 2")
        assert screen.state.seq == 7
        await guess(user, second)
        await user.sees("╭──")
        await user.sees(f"She {second.upper()}")
        assert user.lines()[0].startswith(" Hangman")


async def test_giving_up_and_finishing_ask_first(server):
    await use_file(server, "кот\nёж")
    async with signed_in(server.url) as user:
        await user.play(CreateHangman())
        await user.sees("А   Б   В")
        await user.press("question_mark")
        await user.sees("Find the word before")
        await user.press("escape", "f3")
        await user.click("Give up (y)")
        await user.sees("Not this time.")
        await user.press("f4")
        await user.click("Finish (y)")
        await user.sees("Session over: 0 of 1 found")


async def test_the_longest_word_fits_and_a_spectator_cannot_guess(server):
    await use_file(server, LONGEST)
    bo = await server.player("bo")
    room = (await bo.ask("create_room", game="hangman", level="hard"))["room"]
    async with signed_in(server.url) as user:
        await user.play(WatchRoom(room=room))
        await user.sees("Watching bo.")
        assert user.text().count("_") == len(LONGEST)
        assert "Your guess" not in user.text()
        await bo.act(room, "guess", text="o")
        await user.sees("[O]")


async def test_a_race_shows_its_clock_and_offers_no_tip(server):
    await use_file(server, "lion,It roars,It has a mane")
    async with signed_in(server.url) as user:
        [session] = server.services.presence.sessions_of(user.app.player.number)
        deal = await GAME.deal_race(
            server.services.dealing.context(GAME), SoloTerms("easy"), 600_000
        )
        room = await server.services.rooms.open(
            GAME, deal, seats_for_players(deal, [session.account])
        )
        await user.play(JoinRoom(room=room.id))
        await user.sees("Time     ")
        await user.sees("F3 Give up")
        assert "F2" not in user.text()
        await room.enforce(Forfeit(seat=0, reason="ruling"))
        await user.sees("Session over: 0 points")
        await user.sees("L  I  O  N")


async def test_a_phone_plays_by_taps_and_sees_each_sense(server):
    await use_file(server, "desert: She met her just desert.")
    first, second = senses_of("desert")[:2]
    async with signed_in(server.url, size=(40, 30)) as user:
        screen = await user.play(CreateHangman(level="medium"))
        await user.sees(" D   E ")
        x, y = user.place_of(" D   E ")
        await user.pilot.click(offset=(x + 3, y + 1))
        await user.sees("DXXXXX")
        await user.click("Your guess")
        await user.sees("Guess the whole word")
        await user.type("desert")
        await user.click("OK")
        await user.sees("her just DESERT")
        card = screen.query_one(MeaningCard)
        assert [sense.text for sense in card.senses[:2]] == [first.definition, second.definition]
        await user.click(second.definition[:10])
        await user.no_longer_sees(first.definition[:10])

        await user.click("Play again")
        await user.pilot.resize_terminal(72, 15)
        await user.until(lambda: user.screen is not screen and "XXXXXX" in user.text())
        await user.click("Q")
        await user.sees("Click Q again")
        assert user.screen.state.seq == 0
        await user.pilot.click(offset=user.place_of("Q"))
        await user.sees("5 of 6")

        await user.pilot.resize_terminal(120, 36)
        await user.sees("▄▄▄▄▄ ▄▄▄▄▄ ▄▄▄▄▄")
        await user.app.connection.act(user.screen.state.room, GiveUp())
        await user.sees(f"1. {first.definition}"[:50])


async def test_turkish_has_a_key_for_each_i_and_a_term_shows_its_space(server):
    await use_file(server, "iki ışık")
    async with signed_in(server.url) as user:
        await user.play(CreateHangman(level="medium"))
        await user.sees("H   I   İ   J")
        await user.sees("_  _  _     _  _  _  _")
        await guess(user, [*"İKİ", "space", *"IŞIK"])
        await user.sees("İ  K  İ     I  Ş  I  K")


def png(colour, side=72):
    image, output = Image.new("RGBA", (side, side)), io.BytesIO()
    image.paste(colour, (8, 8, side, side))
    image.save(output, "PNG")
    return output.getvalue()


@pytest.mark.parametrize(
    ("colour", "page", "backdrop"),
    [
        ("orange", "#121212", "#121212"),
        ("black", "#121212", "#d0d0d0"),
        ("white", "#ffffff", "#585858"),
    ],
)
def test_a_picture_that_would_vanish_gets_a_backdrop(colour, page, backdrop):
    lines = drawn((png(colour),), 32, page)
    assert (len(lines), lines[0].cell_length) == (16, 32)
    assert next(iter(lines[0])).style.bgcolor.name == backdrop


def test_a_picture_that_is_broken_or_huge_is_not_drawn():
    assert drawn((b"junk",), 32, "#121212") == drawn((png("red", 600),), 32, "#121212") == []


@pytest.mark.parametrize(
    ("pictures", "layout"),
    [
        ([1], (32, False, 1)),
        ([2], (24, False, 1)),
        ([2, 1], (16, True, 1)),
        ([2] * 3, (12, True, 0)),
    ],
)
def test_pictures_are_as_large_as_an_ordinary_terminal_allows(pictures, layout):
    text = "about a dozen words that say what it means to a child"
    senses = [Sense((b"",) * count, text) for count in pictures]
    assert layout_for(senses, 52, 18) == Layout(*layout)


def test_an_imported_total_is_accumulated_but_not_averaged():
    def tally(level, games, total, average):
        return Tally(
            level=level,
            assisted=False,
            games=games,
            total=total,
            average=average,
            outcomes={"win": 1},
        )

    sheet = ENTRY.statistics(
        Statistics(tallies=[tally("easy", 3, 1150, 50.0), tally("hard", 1, 250, 250.0)])
    )
    assert sheet.rows[1:] == [
        ("Medium", 0, 0, None, 0),
        ("Hard", 1, 1, 250, 250),
        ("All levels", 4, 2, 100, 1400),
    ]
