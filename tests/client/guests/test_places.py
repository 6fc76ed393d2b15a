"""Who gives way when every place is taken."""

import time
from types import SimpleNamespace

from client.guests.memory import Memory
from client.guests.places import SIGN_IN_SECONDS, first_to_give_way


def visits(address, count, name="ada", age=0, room=1, terminal="a tab"):
    at = time.monotonic() - age
    state = {"nameless_since": at, "last_key_at": at, "memory": Memory(room=room)}
    return [
        SimpleNamespace(address=address, name=name, terminal=terminal, **state)
        for _ in range(count)
    ]


def test_players_keep_their_places():
    assert first_to_give_way(visits("room", 8) + visits("phone", 2), "other") is None
    assert first_to_give_way(visits("room", 10), "room") is None
    assert first_to_give_way(visits("phone", 1), "other") is None


def test_an_address_gives_back_what_is_over_its_share_starting_with_the_idlest_outside_a_game():
    [idle] = visits("room", 1, age=60, room=0)
    everyone = [*visits("room", 7, age=90), *visits("room", 1, room=0), idle, *visits("phone", 1)]
    assert first_to_give_way(everyone, "other") is idle


def test_a_page_that_has_gone_gives_way_first():
    [gone] = visits("phone", 1, terminal=None)
    assert first_to_give_way([*visits("room", 3, name=""), gone], "room") is gone


def test_the_nameless_give_way_starting_where_there_are_most():
    [oldest] = visits("prankster", 1, name="", age=2)
    typing = visits("phone", 1, name="", age=5)
    everyone = [*typing, *visits("prankster", 3, name=""), oldest, *visits("room", 5)]
    assert first_to_give_way(everyone, "other") is oldest
    assert first_to_give_way(everyone, "prankster") is None


def test_neighbours_have_time_to_sign_in():
    assert first_to_give_way(visits("room", 5, name=""), "room") is None
    [slow] = visits("room", 1, name="", age=SIGN_IN_SECONDS + 1)
    assert first_to_give_way([*visits("room", 4, name=""), slow], "room") is slow


def test_an_address_over_its_share_takes_nobody_elses_place():
    everyone = visits("prankster", 9) + visits("phone", 1, name="", age=SIGN_IN_SECONDS + 1)
    assert first_to_give_way(everyone, "prankster") is None
