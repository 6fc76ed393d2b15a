"""Known games of the cube, and ways to get them onto a server."""

# O fills the long diagonal while X wanders.
O_WINS = ["Aa1", "Ab1", "Bb2", "Ac1", "Cc3", "Ab2", "Dd4"]
DIAGONAL = ["Aa1", "Bb2", "Cc3", "Dd4"]
# O can fork at Aa1 on the ninth move, and plays Db1.
MISSED_FORK = ["Ab1", "Bb3", "Ac1", "Cd2", "Aa2", "Dc4", "Aa3", "Bd3", "Db1"]
DRAWN_BOARD = "OXXXOXOOXOOOOOOXOOOXXOOOOXXXXXXOXOXOXXXOXOOOOOXXOXXXOOXXXXOOOXXX"


def file_of(moves):
    """A saved game of O's against the novice."""
    header = "Format: parlour-cube 1\nOpponent: computer\nLevel: novice\nSide: O\nMoves:\n"
    return f"{header}{' '.join(moves)}\nEnd\n".encode()


async def seated(server, **options):
    """A room in play, with ada as O and bo as X."""
    ada, bo = await server.player("ada"), await server.player("bo")
    state = await ada.ask("create_room", game="cube", **options)
    if state["code"]:
        await bo.ask("join_by_code", code=state["code"])
    else:
        await bo.ask("join_room", room=state["room"])
    return state["room"], ada, bo


async def take_turns(room, first, second, cells):
    for ply, cell in enumerate(cells):
        state = await (second if ply % 2 else first).act(room, "place", cell=cell)
    return state


def centre(layout, cell):
    """The middle of the top line of a cell, as a layout draws it."""
    places = ((x, y) for y in range(layout.height) for x in range(layout.width))
    x, y = next(place for place in places if layout.cell_at(*place) == cell)
    return x + layout.cell_width // 2, y
