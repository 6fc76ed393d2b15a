from random import Random

import pytest

from protocol.cells import CELL_INDEX, CELL_NAMES
from protocol.cube import CreateCube, Place
from protocol.errors import Refusal
from server.games.cube import dealer
from server.games.cube.advice import Advice, advice_in, guard
from server.games.cube.engine.symmetry import SYMMETRIES
from server.games.cube.state import start
from tests.support.cube import MISSED_FORK, O_WINS, seated, take_turns


def turned(moves, symmetry):
    return tuple(CELL_NAMES[symmetry[CELL_INDEX[cell]]] for cell in moves)


def game(moves, **options):
    return start(dealer.deal(CreateCube(**options), 1).setup)._replace(moves=tuple(moves))


def test_every_mirror_image_and_order_of_a_rated_game_is_refused():
    rated = {1: game(O_WINS[:5])}
    reordered = [O_WINS[ply] for ply in (4, 3, 0, 1, 2)]
    for symmetry in SYMMETRIES:
        with pytest.raises(Refusal, match="rated game"):
            guard(Advice(turned(reordered, symmetry), computer=1), rated)
    assert guard(Advice(tuple(O_WINS[:3])), rated) == {}
    assert guard(Advice(tuple(MISSED_FORK[:5])), rated) == {}


def test_passing_one_computers_moves_to_another_is_marked():
    as_crosses = game(MISSED_FORK[:7], opponent="computer", level="perfect", side="X")
    advice = advice_in(as_crosses, Place(cell=MISSED_FORK[7]))
    others = {
        1: game(MISSED_FORK[:8], opponent="computer", side="O"),
        2: game(MISSED_FORK[:8], opponent="computer", side="X"),
        3: game(MISSED_FORK[:4], opponent="computer", side="O"),
    }
    assert set(guard(advice, others)) == {1}


@pytest.mark.parametrize("restart", [False, True])
async def test_a_plain_game_stops_answering_once_it_copies_a_rated_one(server, restart):
    symmetry = Random(1).choice(SYMMETRIES)
    ada = await server.player("ada")
    state = await ada.ask("create_room", game="cube", opponent="computer", level="novice", side="X")
    plain = state["room"]
    rated, ada, bo = await seated(server)
    await ada.ask("join_room", room=plain)

    async def copy_a_move_each_way(ply):
        state = await ada.state(plain, lambda state: len(state["view"]["moves"]) == ply + 1)
        moves = state["view"]["moves"]
        reply = next(cell for cell in CELL_NAMES if cell not in moves)
        await take_turns(rated, ada, bo, turned([moves[-1], reply], symmetry))
        return reply

    await ada.act(plain, "place", cell=await copy_a_move_each_way(0))
    reply = await copy_a_move_each_way(2)
    if restart:
        await server.restart()
        ada, bo = await server.player("ada"), await server.player("bo")
        await ada.ask("join_room", room=plain)
    assert (await ada.try_act(plain, "place", cell=reply))["code"] == "forbidden"
    await bo.ask("join_room", room=rated)
    await bo.act(rated, "resign")
    await ada.act(plain, "place", cell=reply)


async def test_a_game_opened_first_gives_no_hint_once_a_rated_one_catches_up(server):
    ada = await server.player("ada")
    plain = (await ada.ask("load_game", moves=O_WINS[:4], level="novice"))["room"]
    rated, ada, bo = await seated(server)
    await take_turns(rated, ada, bo, O_WINS[:4])
    await ada.ask("leave_room", room=rated)
    await bo.ask("leave_room", room=rated)
    await ada.ask("join_room", room=plain)
    assert (await ada.try_act(plain, "hint"))["code"] == "forbidden"
    assert await ada.refused("analyse_position", moves=O_WINS[:5]) == "forbidden"


async def test_analysis_names_who_has_a_forced_win(server):
    ada = await server.player("ada")

    async def outlook(*moves):
        reply = await ada.ask("analyse_position", moves=list(moves))
        return reply["winner"], len(reply["sequence"])

    assert await outlook(*MISSED_FORK[:8]) == ("O", 3)
    assert await outlook(*MISSED_FORK[:8], "Aa1") == ("O", 2)
    assert await outlook("Aa1") == (None, 0)
    assert await ada.refused("analyse_position", moves=["Aa1", "Aa1"]) == "illegal"


async def test_either_player_can_cancel_until_both_have_moved(server):
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:1])
    await bo.ask("cancel_room", room=room)
    assert (await ada.ask("statistics", game="cube"))["tallies"] == []
    room, ada, bo = await seated(server)
    await take_turns(room, ada, bo, O_WINS[:2])
    assert await bo.refused("cancel_room", room=room) == "illegal"
