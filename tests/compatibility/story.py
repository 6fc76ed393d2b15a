"""An evening of play that leaves rows in every table, and something of each kind unfinished."""

from client.connection import Connection
from server.games.sudoku.logic.solver import solve
from tests.support import classes, managing, races
from tests.support.server import PASSWORD

WORDS = b"lion,The lion has a mane.\nzebra,A zebra has stripes.\notter,An otter swims.\n"
CLASS_LIST = "Name,Group,Easy,Medium,Hard\nZoë Müller,7B,30,20,10\n李雷,7B,,,\n".encode()
CLUB_LIST = b"Name,Group,Student ID\nRuby Adams,8A,AB0012\nSam Okafor,Leavers,007\n"
SPELLINGS = ["ice cream", "x-ray", "rhythm"]
PUPILS = ("fay", "gus", "hal", "ivy")
PIN = "246810"
SLIPS_KEY = "the key of a batch of slips"
PUZZLE = ".2.45.789456.8912378912345.23456789156789123489.234567345678912678912.45912345678"
O_WINS = ["Aa1", "Ba1", "Ab1", "Bb1", "Ac1", "Bc1", "Ad1"]
# No clock may run out while a later version's tests look at the store.
HOURS = 3 * 60 * 60


async def tell(server):
    """Returns the text of a saved game. ada's token is left in this home's token file."""
    async with Connection(server.url) as connection:
        server.tokens["ada"] = (await connection.login("ada")).token
    ada, bo, boss = await server.player("ada"), await server.player("bob"), await server.manager()
    await bo.ask("set_password", password=PASSWORD)
    await _manage(boss)
    saved_game = await _cube(ada, bo)
    await _hangman(ada)
    await _sudoku(ada)
    await _events(ada, bo, boss)
    await boss.ask("rename_player", name="bob", new_name="bo")

    pupils = [await server.player(name, revision=1) for name in PUPILS]
    await _class(server, boss, *pupils)
    await _practice(pupils[0])
    await _season(boss, pupils)
    return saved_game


async def _manage(boss):
    await managing.use(boss, WORDS, "animals.csv")
    await managing.use(boss, PUZZLE.encode(), "club.txt", "puzzles")
    # Our own picture for every word, so that no recorded frame holds one of Twemoji's.
    for word in ("lion", "zebra", "otter"):
        await managing.use(boss, managing.png(), f"{word}.png", "pictures")
    upload = await managing.send(boss, CLASS_LIST, "class.csv")
    await boss.ask("import_players", upload=upload, key=SLIPS_KEY)
    await boss.ask("set_hangman_level", level="easy", minimum=3)
    await boss.ask("change_blocklist", add=["broccoli"])
    await boss.ask("set_rules", chat=True, shared_computers=False)


async def _place(players, room, cells):
    for ply, cell in enumerate(cells):
        await players[ply % 2].act(room, "place", cell=cell)


async def _pair(ada, bo, **options):
    room = (await ada.ask("create_room", game="cube", **options))["room"]
    await bo.ask("join_room", room=room)
    return room


async def _cube(ada, bo):
    await _place((ada, bo), await _pair(ada, bo), O_WINS)

    room = await _pair(ada, bo, rated=False, clock_seconds=HOURS, increment_seconds=2)
    await _place((ada, bo), room, [*O_WINS[:4], "Dd4"])
    for what in ("takeback", "adjourn"):
        await ada.act(room, "offer", what=what)
        await bo.ask("join_room", room=room)
        await bo.act(room, "accept", what=what)
        await ada.ask("join_room", room=room)

    room = (await ada.ask("create_room", game="cube", opponent="computer", level="novice"))["room"]
    await ada.act(room, "place", cell="Bb2")
    await ada.state(room, lambda state: state["view"]["to_move"] == "O")
    await ada.act(room, "hint")
    await ada.state(room, lambda state: state["view"]["hint"]["cell"])
    await ada.ask("save_game", room=room, name="Before tea")
    return (await ada.ask("export_game", room=room))["text"]


async def _hangman(ada):
    state = await ada.ask("create_room", game="hangman", level="easy")
    room = state["room"]
    clues = {"mane": "lion", "stripes": "zebra", "swims": "otter"}
    word = next(word for clue, word in clues.items() if clue in state["view"]["tip"][-1])
    await ada.act(room, "guess", text=word)
    for action in ("next_word", "give_up", "next_word"):
        await ada.act(room, action)
    await ada.act(room, "guess", text="q")


async def _sudoku(ada):
    room = (await ada.ask("create_room", game="sudoku", level="very-easy"))["room"]
    await races.fill(ada, room, wrong=1)

    room = (await ada.ask("create_room", game="sudoku", source="pasted", puzzle=PUZZLE))["room"]
    await ada.act(room, "enter", row=1, column=1, digit=int(solve(PUZZLE)[0]))
    await ada.act(room, "mark", row=1, column=3, digit=3)
    await ada.act(room, "hint")
    await ada.state(room, lambda state: state["view"]["hint"])
    await ada.act(room, "pause")


async def _events(ada, bo, boss):
    race, rooms = await races.start_race([ada, bo])
    await races.fill(ada, rooms[0])
    await races.fill(bo, rooms[1], right=3)
    await boss.ask("finish_race", race=race)

    terms = {"game": "cube", "format": "round-robin", "clock_seconds": HOURS}
    terms |= {"break_seconds": 0, "no_show_seconds": HOURS}
    number = (await boss.ask("create_tournament", name="Club night", terms=terms))["tournament"]
    for player in (ada, bo):
        await player.ask("join_tournament", tournament=number)
    await boss.ask("start_tournament", tournament=number)
    room, _ = [await races.room_of(player, f"tournament:{number}") for player in (ada, bo)]
    await _place(sorted((ada, bo), key=lambda player: player.rooms[room]["seat"]), room, O_WINS)
    for player in (ada, bo):
        await player.push("state", lambda state: state["room"] > room)


async def _class(server, boss, fay, gus, hal, ivy):
    upload = await managing.send(boss, CLUB_LIST, "club.csv")
    await boss.ask("import_players", upload=upload, key=SLIPS_KEY.upper())
    await boss.ask("archive_groups", groups=["Leavers"])
    await boss.ask("add_to_group", group="8A", names=PUPILS)
    await ivy.ask("set_pin", pin=PIN)

    # fay is in the middle of the spellings, gus has done them, and hal is on a puzzle.
    assignment = await classes.set_words(boss, SPELLINGS, due="2999-01-31")
    for pupil, answers in ((fay, [False]), (gus, [True] * len(SPELLINGS))):
        room = (await pupil.ask("create_room", game="hangman", assignment=assignment))["room"]
        for right in answers:
            await classes.answer(server, pupil, room, right=right)
    for game, level in (("sudoku", "very-easy"), ("cube", "forks")):
        terms = {"name": level, "group": "8A", "game": game, "level": level, "count": 2}
        assignment = (await boss.ask("create_assignment", **terms))["assignment"]
        await hal.ask("create_room", game=game, assignment=assignment)

    own_words = await classes.keep(boss, ["otter"], "otter.txt")
    await boss.ask("set_group", group="8A", chat="on", files={"words": own_words})


async def _practice(fay):
    await fay.act((await fay.ask("create_room", game="cube", puzzle="rated"))["room"], "resign")
    await fay.ask("create_room", game="cube", puzzle="practice", length=2)
    await fay.ask("create_room", game="hangman", level="easy", no_tip=True)

    room = (await fay.ask("create_room", game="sudoku", source="pasted", puzzle=PUZZLE))["room"]
    await fay.act(room, "mark_cells", cells=[0, 2], digit=3)
    await fay.act(room, "colour_cells", cells=[0, 2], colour=1)
    await fay.act(room, "undo_marks")
    await fay.act(room, "pause")


async def _season(boss, pupils):
    """A series of a finished race and an arena in play; a race in play; and a Swiss to come."""
    fay, gus, hal, ivy = pupils
    race = {"game": "sudoku", "choice": {"level": "very-easy"}, "seconds": HOURS, "group": "8A"}
    first = (await boss.ask("race_group", **race))["race"]
    for right, pupil in enumerate(reversed(pupils), 1):
        await races.fill(pupil, await races.room_of(pupil, f"race:{first}"), right=right)
    await boss.ask("finish_race", race=first)
    await races.race_push(fay, "finished")

    terms = {"game": "cube", "clock_seconds": HOURS, "break_seconds": 0, "no_show_seconds": HOURS}
    arena = await boss.ask(
        "create_tournament",
        name="Arena",
        terms=terms | {"format": "arena", "limit_seconds": HOURS},
        earlier={"event": f"race:{first}", "top": 2},
    )
    event = f"tournament:{arena['tournament']}"
    await boss.ask("start_tournament", tournament=arena["tournament"])
    room, _ = [await races.room_of(pupil, event) for pupil in (fay, gus)]
    await _place(sorted((fay, gus), key=lambda pupil: pupil.rooms[room]["seat"]), room, O_WINS)
    for pupil in (fay, gus):
        await pupil.push("state", lambda state: state["room"] > room)

    series = (await boss.ask("create_series", name="Autumn", best=3))["series"]
    for each in (f"race:{first}", event):
        await boss.ask("add_to_series", series=series, event=each)
    await races.start_race([hal, ivy], "cube", "forks", seconds=HOURS)

    swiss = await boss.ask("create_tournament", name="Cup", terms=terms | {"rounds": 3})
    cup = {"tournament": swiss["tournament"]}
    await boss.ask("enter_players", **cup, group="8A")
    await boss.ask("set_seeds", **cup, entrants=[4, 3, 2, 1, 0])
    await boss.ask("keep_apart", **cup, entrants=[0, 1])
    await boss.ask("set_prizes", **cup, entrants=[2], prizes=False)
