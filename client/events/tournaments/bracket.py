"""A knockout drawn as a tree."""

from textual.content import Content

from client.events.tournaments import tables, wording
from client.widgets.text import plain
from protocol.tournaments import Tournament

_WIDEST = 24


def bracket(event: Tournament, width: int, height: int, first: int = 1) -> Content:
    """From round `first` to the winner. It is spread out if that fits the height."""
    columns = _columns(event)[first - 1 :]
    span = min(width // len(columns), _WIDEST)
    step = 2 if 2 * len(columns[0]) < height else 1
    places = [step * slot for slot in range(len(columns[0]))]
    titles = [*(wording.round_name(event, n) for n in range(first, event.rounds + 1)), "Winner"]
    heading = Content("").join(_fitted(plain(f" {title}", "$muted"), span) for title in titles)
    lines = [Content("")] * (places[-1] + 1)
    for column in columns:
        drawn = [Content(" " * span)] * len(lines)
        pairs = list(zip(places[::2], places[1::2], strict=False))
        joints = {y: sign for pair in pairs for y, sign in _joint(*pair).items()}
        for y, sign in joints.items():
            drawn[y] = plain(sign.rjust(span), "$line")
        for y, label in zip(places, column, strict=True):
            name = (" " + label + " " if label else label).truncate(span - 1, ellipsis=True)
            rule = "─" * (span - 1 - name.cell_length) + joints[y] if y in joints else ""
            drawn[y] = name + plain(rule, "$line")
        lines = [line + part for line, part in zip(lines, drawn, strict=True)]
        places = [_middle(*pair) for pair in pairs]
    return Content("\n").join([heading, *[Content("")] * (step - 1), *lines])


def _columns(event: Tournament) -> list[list[Content]]:
    """Who stands in each slot of each round, and then the winner."""
    names = tables.names(event)
    slots: list[list[int | None]] = [[None] * 2**n for n in range(event.rounds, -1, -1)]
    beaten = set()
    for pairing in event.pairings:
        for side, entrant in enumerate(pairing.entrants):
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

    return [[label(n, entrant) for entrant in column] for n, column in enumerate(slots, 1)]


def _middle(upper: int, lower: int) -> int:
    return (upper + lower + 1) // 2


def _joint(upper: int, lower: int) -> dict[int, str]:
    middle = _middle(upper, lower)
    signs = dict.fromkeys(range(upper, lower), "│") | {upper: "┐", lower: "┘"}
    return signs | {middle: "┴" if middle == lower else "├"}


def _fitted(text: Content, width: int) -> Content:
    return text.truncate(width, ellipsis=True, pad=True)
