"""Who may ask for what. A request that is not listed here must be refused to all but managers."""

import importlib
import pkgutil

import protocol
from protocol.base import Request
from server.handlers.base import all_handlers

OPEN_TO_ANYONE = frozenset(
    {"add_first_manager", "first_manager", "list_similar_names", "login", "show_projection"}
)

# Add a request here only if every player may send it.
OPEN_TO_PLAYERS = frozenset(
    {
        *("logout", "remember_device", "set_password", "set_pin"),
        *("daily", "list_past_games", "profile", "ratings"),
        *("act", "cancel_room", "claim_game", "create_room", "join_by_code", "join_room"),
        *("leave_room", "list_rooms", "rematch", "watch_room"),
        *("list_solo_offers", "list_own_assignments", "own_cover"),
        *("list_results", "statistics", "top_ten"),
        *("delete_save", "export_game", "list_saves", "load_game", "review_game", "save_game"),
        *("analyse_position", "retry_mistake"),
        *("list_sudoku_collections", "list_sudoku_techniques", "sudoku_lesson"),
        *("leave_lobby", "list_chat", "list_games", "quick_pair", "say", "watch_lobby"),
        *(
            "create_race",
            "join_race",
            "leave_race",
            "list_races",
            "list_standings",
            "withdraw_from_race",
        ),
        *("list_series", "show_series", "show_race_results", "list_pairing_games"),
        *("start_race", "watch_race"),
        *("join_tournament", "leave_tournament", "list_tournaments", "show_tournament"),
        *("watch_tournament", "withdraw_from_tournament"),
    }
)


def declared_requests():
    modules = pkgutil.walk_packages(protocol.__path__, "protocol.")
    return {
        value.type
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, type) and issubclass(value, Request) and hasattr(value, "type")
    }


async def turned_away(sign_in, code):
    """The requests that get `code`, each sent by a connection as `sign_in` leaves it."""
    wire, refused = await sign_in(), set()
    for request in sorted(declared_requests()):
        reply = await wire.send(request)
        if reply.get("code") == code:
            refused.add(request)
        elif request == "logout":
            wire = await sign_in()
    return refused


def test_the_walk_covers_every_handler():
    assert declared_requests() == set(all_handlers())
    assert declared_requests() >= OPEN_TO_ANYONE | OPEN_TO_PLAYERS


async def test_all_but_signing_in_needs_a_sign_in(server):
    refused = await turned_away(server.connect, "login_required")
    assert declared_requests() - refused == OPEN_TO_ANYONE


async def test_a_player_is_refused_whatever_is_not_listed(server):
    refused = await turned_away(lambda: server.player("ada"), "forbidden")
    assert declared_requests() - refused == OPEN_TO_ANYONE | OPEN_TO_PLAYERS
