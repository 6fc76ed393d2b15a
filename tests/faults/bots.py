"""Each function plays one game to its end. `key` makes opening its room safe to resend."""

import asyncio
import math

from protocol.cells import CELL_NAMES
from tests.support.sudoku import at, right_entries, wrong_entry


async def cube_between_people(key, host, guest, **options):
    side = host.random.choice("OX")
    state = await host.ask("create_room", game="cube", side=side, key=key, **options)
    await guest.ask("join_room", room=state["room"])
    await asyncio.gather(*(play_cube(link, state["room"]) for link in (host, guest)))


async def cube_with_clocks(key, host, guest):
    await cube_between_people(key, host, guest, clock_seconds=1)


async def cube_against_the_computer(key, link):
    options = {"level": link.random.choice(["novice", "casual"]), "side": link.random.choice("OX")}
    state = await link.ask("create_room", game="cube", opponent="computer", key=key, **options)
    await play_cube(link, state["room"])


async def hangman(key, link):
    level = link.random.choice(["easy", "medium", "hard"])
    state = await link.ask("create_room", game="hangman", level=level, key=key)
    await play_hangman(link, state, words=link.random.choice([1, 2, 3, 10]))


async def play_hangman(link, state, words=math.inf):
    random = link.random
    while state["status"] == "playing":
        view = state["view"]
        untried = [text for text in "eaiortnslcudpmhgbfywkvxzjq" if not _is_tried(view, text)]
        candidates = [word for word in view["candidates"] if not _is_tried(view, word)]
        if view["word"]:
            state = await link.act(state, "next_word" if view["number"] < words else "end_session")
        elif random.random() < 0.02 or not untried:
            state = await link.act(state, "give_up")
        else:
            text = random.choice(candidates or untried[:2])
            state = await link.act(state, "guess", text=text)
    return state


async def sudoku(key, link):
    level = link.random.choice(["very-easy", "easy"])
    await play_sudoku(link, await link.ask("create_room", game="sudoku", level=level, key=key))


async def play_sudoku(link, state, *, may_abandon=True):
    random = link.random
    while state["status"] == "playing":
        grid, chance = state["view"]["grid"], random.random()
        if state["view"]["paused"]:
            state = await link.act(state, "resume")
        elif chance < 0.005 and may_abandon:
            state = await link.act(state, "abandon")
        elif chance < 0.02:
            state = await link.act(state, "pause")
        elif chance < 0.05:
            state = await link.act(state, "enter", **wrong_entry(grid))
        elif chance < 0.2:
            state = await link.act(state, "mark", **at(grid.index(".")), digit=random.randint(1, 9))
        else:
            state = await link.act(state, "enter", **random.choice(right_entries(grid)))
    return state


async def play_cube(link, room, *, may_run_out=True):
    random = link.random
    while True:
        state = await link.wait(room, lambda state: _is_over(state) or _is_my_turn(state))
        view, chance = state["view"], random.random()
        if _is_over(state):
            return
        running = view["clock"] and view["clock"]["since_ms"] is not None
        if running and may_run_out and chance < 0.05:
            await link.wait(room, _is_over)
        elif view["offer"] and view["offer"]["by"] != view["to_move"] and chance < 0.5:
            await link.act(state, "accept", what="draw")
        elif chance > 0.99:
            await link.act(state, "resign")
        else:
            if chance > 0.96 and view["opponent"] == "human" and not view["offer"]:
                state = await link.act(state, "offer", what="draw")
            free = [
                name for name, mark in zip(CELL_NAMES, view["board"], strict=True) if mark == "."
            ]
            if not _is_over(state):
                # Crowding the first cells makes lines soon.
                await link.act(state, "place", cell=random.choice(free[:6]))


def _is_over(state):
    return state["status"] == "finished"


def _is_my_turn(state):
    return state["status"] == "playing" and state["view"]["to_move"] == "OX"[state["seat"]]


def _is_tried(view, text):
    return text in view["hits"] or text in view["misses"]
