"""The board's own colours. The rest come from the palette."""

from dataclasses import dataclass

from client.widgets.look import Look


@dataclass(frozen=True)
class Tints:
    """Backgrounds. A pair gives the two shades of a board that has no thin lines."""

    plain: tuple[str, str]
    peer: tuple[str, str]
    area: tuple[str, str]
    same: str
    pattern: str
    target: str
    wrong: str
    on_wrong: str
    given_on_tile: str
    thin_line: str
    selected: str
    candidate: str
    colours: tuple[str, str, str, str]  # The player's own.


# fmt: off
_DARK = Tints(
    plain=("#121212", "#1c1c1c"), peer=("#262626", "#303030"), area=("#00005f", "#000087"),
    same="#4e4e4e", pattern="#005f5f", target="#5f005f", wrong="#d70000", on_wrong="#ffffff",
    given_on_tile="#afd7ff", thin_line="#444444", selected="#875f00", candidate="#3a3a5f",
    colours=("#005f00", "#870000", "#005faf", "#870087"),
)
_LIGHT = Tints(
    plain=("#ffffff", "#eeeeee"), peer=("#e4e4e4", "#dadada"), area=("#d7d7ff", "#afd7ff"),
    same="#ffd787", pattern="#afffd7", target="#ffd7ff", wrong="#d70000", on_wrong="#ffffff",
    given_on_tile="#0000d7", thin_line="#bcbcbc", selected="#ffd700", candidate="#ffffaf",
    colours=("#afffaf", "#ffafaf", "#87d7ff", "#d7afff"),
)
_SIXTEEN = Tints(
    plain=("#000000", "#000000"), peer=("#0000aa", "#0000aa"), area=("#0000aa", "#0000aa"),
    same="#555555", pattern="#555555", target="#aa00aa", wrong="#aa0000", on_wrong="#ffffff",
    given_on_tile="#55ffff", thin_line="#555555", selected="#aa5500", candidate="#555555",
    colours=("#00aa00", "#aa0000", "#00aaaa", "#aa00aa"),
)
_MONO = Tints(
    plain=("#121212", "#1c1c1c"), peer=("#262626", "#303030"), area=("#303030", "#3a3a3a"),
    same="#4e4e4e", pattern="#4e4e4e", target="#585858", wrong="#ffffff", on_wrong="#121212",
    given_on_tile="#eeeeee", thin_line="#585858", selected="#6c6c6c", candidate="#444444",
    colours=("#3a3a3a", "#4e4e4e", "#626262", "#767676"),
)
# fmt: on


def tints(look: Look) -> Tints:
    return look.pick(dark=_DARK, light=_LIGHT, sixteen=_SIXTEEN, mono=_MONO)
