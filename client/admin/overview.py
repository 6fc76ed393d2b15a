"""Beside the manager's menu in a large window: how to join, who is here and what they say."""

from collections.abc import Mapping

from textual.content import Content

from client.connection import Connection
from client.managing.requests import latest_chat
from client.widgets.text import plain, shortened
from protocol.assignments import ListAssignments
from protocol.managing import ListOnline

_ASSIGNMENTS_SHOWN = 4
_CHAT_SHOWN = 6
_NAME_CELLS = 18


async def overview(connection: Connection, ways: Mapping[str, str]) -> Content:
    """`ways` are to join. A section with nothing to say is left out."""
    online = await connection.request(ListOnline())
    work = (await connection.request(ListAssignments())).assignments[:_ASSIGNMENTS_SHOWN]
    chat = [line for line in await latest_chat(connection, _CHAT_SHOWN) if not line.deleted]
    games = [f"{game.capitalize()}: {rooms:,} in play" for game, rooms in online.games.items()]
    sections = {
        "To join": [f"{how}: {where}" for how, where in ways.items()],
        "Online": [f"{online.total:,} signed in", *games],
        "Latest work": [
            f"{shortened(w.name, _NAME_CELLS)}: {w.finished} of {w.pupils} done in {w.group}"
            for w in work
        ],
        "Latest chat": [f"{shortened(x.name, _NAME_CELLS)}: {x.text}" for x in chat],
    }
    return Content("\n\n").join(
        Content("\n").join([plain(title.upper(), "$muted"), *map(plain, lines)])
        for title, lines in sections.items()
        if lines
    )
