"""A game of the cube in words."""

from collections.abc import Sequence

from client.widgets.text import STATUS_NAME_CELLS, shortened
from protocol.cube import SIDES, CubeView, HintView, OfferView, Outlook
from protocol.rooms import Player
from protocol.scores import PastResult

TITLE = "Cube"

HELP = """
    The four planes are the floors of one cube. O moves first. Four of your marks in a straight
    line win: within a plane, or with one on each plane, upright or slanting. There are 76 lines,
    and each is straight on the screen too. A full cube is a draw. The lesson, under More, shows
    every kind in a minute.

    A cell is named by plane, column and row, as Aa1.

      [ ]  the cursor
       •   on a line through it
      ( )  the last move
       *   the winning line
       !   block here
       +   you win here
       ?   the hint

    # The computer
    Hint, undo and threat markers mark the game as assisted, which keeps it off the top 10.
    Perfect wins against every defence as O. As X, or from a position outside its book, it is
    expert with more time to think.

    # People
    A game is rated unless it was opened as unrated. The clock and the rating apply once both
    have moved, and until then either can leave with no result. A draw, adjourning, resuming and a
    takeback (unrated games only) need the other player's consent. If your opponent stays away,
    you can claim the win.

    # Saving
    A save holds the players and moves, but no clock: adjourn to keep that. Loaded games and those
    on a shared board count for no rating or top 10.
"""

_HOW = {
    "line": "with four in a line",
    "resignation": "by resignation",
    "time": "on time",
    "absence": "as the other player left",
    "ruling": "by a manager's ruling",
}
_ASKS = {
    "draw": "offers a draw",
    "takeback": "asks to take back a move",
    "adjourn": "asks to adjourn",
    "resume": "asks to resume",
}
_ASKED = {
    "draw": "offered a draw",
    "takeback": "asked to take back a move",
    "adjourn": "asked to adjourn",
    "resume": "asked to resume",
}
_REASONS = {
    "win": "completes a line",
    "block": "blocks a line of three",
    "forced_win": "starts a chain of threats that wins",
    "defence": "resists the computer's chain of threats",
}


def names(players: Sequence[Player | None], shared: bool = False) -> tuple[str, ...]:
    if shared:
        return "Player 1", "Player 2"
    return tuple(player.name if player else "Free seat" for player in players)


def terms(view: CubeView) -> str:
    if view["opponent"] == "human":
        kind = "Rated" if view["rated"] else "Unrated"
    else:
        kind = "Shared board" if view["opponent"] == "shared" else "Against the computer"
    increment_ms = view["clock"]["increment_ms"] if view["clock"] else 0
    parts = (
        kind,
        increment_ms and f"+{increment_ms // 1000} s a move",
        view["loaded"] and "loaded",
        view["assisted"] and "assisted",
    )
    return ", ".join(part for part in parts if part)


def result(winner: str, ending: str | None, players: Sequence[str], own: str | None) -> str:
    if winner == "draw":
        return "A draw: the cube is full." if ending == "full" else "A draw, by agreement."
    name = players[winner == SIDES[1]]
    who = "You win" if winner == own else f"{name} wins"
    return f"{who} {_HOW[ending]}." if ending in _HOW else f"{who}."


def rating_after(room: int, newest_first: Sequence[PastResult], name: str = "rating") -> str:
    """Goes after the result. The change is left out if the game before is not in the list."""
    ratings = [(past.room, past.rating) for past in newest_first if past.rating is not None]
    if not ratings or ratings[0][0] != room:
        return ""
    change = f" ({ratings[0][1] - ratings[1][1]:+})" if len(ratings) > 1 else ""
    return f" Your {name} is {ratings[0][1]}{change}."


def offer(offered: OfferView, players: Sequence[str], own: str | None) -> str:
    if offered["by"] == own:
        return f"You have {_ASKED[offered['what']]}. Waiting for an answer…"
    asks = _ASKS.get(offered["what"], "makes an offer")
    name = shortened(players[SIDES.index(offered["by"])], STATUS_NAME_CELLS)
    return f"{name} {asks}." + (" Accept? (y/n)" if own else "")


def outlook(found: Outlook) -> str:
    if found.winner is None:
        return "No forced win for either side."
    length = f" in {(len(found.sequence) + 1) // 2}" if found.sequence else ""
    return f"{found.winner} has a forced win{length}."


def hint(given: HintView) -> str:
    if given["cell"] is None:
        return "Looking for a good move…"
    return f"Hint: {given['cell']} {_REASONS.get(given['reason'] or '', 'builds your position')}."
