"""The cube's colours, by role, for each kind of terminal."""

from dataclasses import dataclass

from client.widgets.look import Look

Pair = tuple[str, str]


@dataclass(frozen=True)
class Colours:
    """A pair is for even and odd squares, except `marks` and `last`, which are for O and X.

    A mark is `ink` on a tile; but on a large board only the last move is, and the others are
    drawn on the plane. `dots` show the lines through the cursor.
    """

    planes: tuple[Pair, Pair, Pair, Pair]
    dots: tuple[str, str, str, str]
    last: Pair
    faded: Pair
    tiles: tuple[Pair, Pair]
    marks: Pair
    ink: str
    cursor: str
    ghost: str
    win: str
    danger: str
    hint: str


# Each shade keeps its hue, and differs from its neighbours, when rounded to 256 colours.
DARK = Colours(
    planes=(
        ("#125656", "#1a7474"),
        ("#164c78", "#1f62a0"),
        ("#473a7c", "#5d4ea0"),
        ("#642050", "#864078"),
    ),
    dots=("#87d7d7", "#87d7ff", "#d7afff", "#ffafd7"),
    last=("#ffffff", "#ffff87"),
    faded=("#262626", "#3a3a3a"),
    tiles=(("#bcbcbc", "#d0d0d0"), ("#e69f00", "#ffaf00")),
    marks=("#ffffff", "#ffd75f"),
    ink="#121212",
    cursor="#87d7ff",
    ghost="#1f62a0",
    win="#5fd787",
    danger="#ff8787",
    hint="#87ffaf",
)

LIGHT = Colours(
    planes=(
        ("#a5dcd2", "#d0f7ef"),
        ("#9ad0f7", "#c0ecff"),
        ("#bbb8f7", "#dcdaff"),
        ("#f5b8dc", "#ffdcf5"),
    ),
    dots=("#008787", "#005faf", "#5f5faf", "#af005f"),
    last=("#000000", "#d70000"),
    faded=("#dadada", "#eeeeee"),
    tiles=(("#3a3a3a", "#585858"), ("#870000", "#af0000")),
    marks=("#121212", "#af0000"),
    ink="#ffffff",
    cursor="#005faf",
    ghost="#afd7ff",
    win="#008700",
    danger="#8700d7",
    hint="#005f00",
)

SIXTEEN = Colours(
    planes=(("#0000aa", "#00aaaa"),) * 4,
    dots=("#ffffff",) * 4,
    last=("#ffffff", "#ffff55"),
    faded=("#0000aa", "#00aaaa"),
    tiles=(("#ffffff", "#ffffff"), ("#ffff55", "#ffff55")),
    marks=("#ffffff", "#ffff55"),
    ink="#000000",
    cursor="#ff55ff",
    ghost="#000000",
    win="#55ff55",
    danger="#ff5555",
    hint="#55ff55",
)

GREYS = Colours(
    planes=(("#3a3a3a", "#585858"),) * 4,
    dots=("#dadada",) * 4,
    last=("#ffffff", "#c6c6c6"),
    faded=("#303030", "#444444"),
    tiles=(("#ffffff", "#eeeeee"), ("#b2b2b2", "#c6c6c6")),
    marks=("#ffffff", "#ffffff"),
    ink="#000000",
    cursor="#dadada",
    ghost="#585858",
    win="#ffffff",
    danger="#ffffff",
    hint="#ffffff",
)


def colours_for(look: Look) -> Colours:
    return look.pick(dark=DARK, light=LIGHT, sixteen=SIXTEEN, mono=GREYS)
