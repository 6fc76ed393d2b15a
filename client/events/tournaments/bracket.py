"""A knockout drawn as a tree."""

from textual.content import Content

from client.events.tournaments import tables, wording
from client.widgets.text import plain
from protocol.tournaments import Pairing, Tournament

_NARROWEST, _WIDEST = 12, 34
# Rows to a slot. Even numbers put each joint halfway.
_SPREADS = (4, 2)


def bracket(event: Tournament, width: int, height: int, first: int = 1) -> Content:
    """From round `first` to the winner, or as much of that around the present round as fits.

    It is spread out as far as the height allows.
    """
    most = max(width // _NARROWEST, 2)
    first = max(first, min(event.round, event.rounds + 2 - most))
    columns = _columns(event)[first - 1 :][:most]
    span = min(width // len(columns), _WIDEST)
    third = _third_place(event)
    step = next((n for n in _SPREADS if n * len(columns[0]) + len(third) < height), 1)
    places = [step * slot for slot in range(len(columns[0]))]
    titles = [*(wording.round_name(event, n) for n in range(first, event.rounds + 1)), "Winner"]
    heading = Content("").join(
        _fitted(plain(f" {title}", "$muted"), span) for title in titles[:most]
    )
    lines = [Content("")] * (places[-1] + 1)
    for column in columns:
        drawn = [Content(" " * span)] * len(lines)
        pairs = list(zip(places[::2], places[1::2], strict=False))
        joints = {y: sign for pair in pairs for y, sign in _joint(*pair).items()}
        for y, sign in joints.items():
            drawn[y] = plain(sign.rjust(span), "$muted")
        for y, (label, score) in zip(places, column, strict=True):
            cut = label.truncate(span - 3 - len(score), ellipsis=True)
            name = " " + cut + plain(score, "$info") + " " if label else label
            rule = "─" * (span - 1 - name.cell_length) + joints[y] if y in joints else ""
            drawn[y] = name + plain(rule, "$muted")
        lines = [line + part for line, part in zip(lines, drawn, strict=True)]
        places = [_middle(*pair) for pair in pairs]
    gap = [Content()] if step > 1 else []
    return Content("\n").join([heading, *gap, *lines, *third])


def _columns(event: Tournament) -> list[list[tuple[Content, str]]]:
    """Who stands in each slot of each round, with their score; and then the winner."""
    names = tables.names(event)
    slots: list[list[int | None]] = [[None] * 2**n for n in range(event.rounds, -1, -1)]
    beaten, scores = set(), {}
    for pairing in event.pairings:
        for side, entrant in enumerate(pairing.entrants):
            scores[pairing.round, entrant] = _score(pairing, side)
            if pairing.round == 1:
                slots[0][2 * (pairing.board - 1) + side] = entrant
            if pairing.points and pairing.points[side]:
                slots[pairing.round][pairing.board - 1] = entrant
            elif pairing.points:
                beaten.add((pairing.round, entrant))

    def label(number: int, entrant: int | None) -> Content:
        if entrant is None:
            return plain("(bye)" if number == 1 else "", "$muted")
        if number > event.rounds:
            return plain(names[entrant], "bold $accent")
        return plain(names[entrant], "$muted" if (number, entrant) in beaten else "bold")

    return [
        [
            (label(n, entrant), "" if entrant is None else scores.get((n, entrant), ""))
            for entrant in column
        ]
        for n, column in enumerate(slots, 1)
    ]


def _score(pairing: Pairing, side: int) -> str:
    """In games."""
    first = sum(pairing.games)
    return f" {len(pairing.games) - first if side else first:g}" if pairing.games else ""


def _third_place(event: Tournament) -> list[Content]:
    if (pairing := event.third_place) is None:
        return []
    names = tables.names(event)
    players = [
        plain(names[entrant], "$muted" if pairing.points and not pairing.points[side] else "bold")
        + plain(_score(pairing, side), "$info")
        for side, entrant in enumerate(pairing.entrants)
    ]
    return [Content(), plain(" Third place: ", "$muted") + Content(" v ").join(players)]


def _middle(upper: int, lower: int) -> int:
    return (upper + lower + 1) // 2


def _joint(upper: int, lower: int) -> dict[int, str]:
    middle = _middle(upper, lower)
    signs = dict.fromkeys(range(upper, lower), "│") | {upper: "┐", lower: "┘"}
    return signs | {middle: "┴" if middle == lower else "├"}


def _fitted(text: Content, width: int) -> Content:
    return text.truncate(width, ellipsis=True, pad=True)
