"""The lesson, step by step: each shows part of a line and asks for the rest."""

from typing import NamedTuple


class Step(NamedTuple):
    """The learner is O, and must find `answer`. `nudge` follows a wrong try."""

    title: str
    text: str
    noughts: str
    crosses: str
    answer: str
    nudge: str
    praise: str


STEPS = (
    Step(
        "Within a plane",
        "The four planes are the floors of one cube. Four marks in a straight line win.\n\n"
        "Complete this row.",
        "Aa2 Ab2 Ac2",
        "",
        "Ad2",
        "Stay on plane A, in row 2.",
        "Each plane has 4 rows, 4 columns and 2 diagonals: 40 lines in all.",
    ),
    Step(
        "Straight down",
        "A line can also take one cell from each plane.\n\n"
        "Here it is the same cell on every plane. Complete it.",
        "Ab3 Bb3 Db3",
        "",
        "Cb3",
        "Plane C is missing: column b, row 3.",
        "There are 16 of these pillars.",
    ),
    Step(
        "A staircase",
        "This line moves one column to the right on each plane.\n\nComplete it.",
        "Aa4 Bb4 Cc4",
        "",
        "Dd4",
        "One more plane down, one more column right.",
        "Staircases run along rows or along columns, either way: 16 more lines.",
    ),
    Step(
        "Corner to corner",
        "This line changes both row and column on each plane.\n\n"
        "A line in the cube is always straight on the screen too. Complete it.",
        "Ad1 Cb3 Da4",
        "",
        "Bc2",
        "Look on plane B, between Ad1 and Cb3.",
        "4 lines pass through the middle, which makes 76. The corners and the 8 inner cells "
        "are on 7 lines each, and the others on 4.",
    ),
    Step(
        "Block",
        "X has three in a line. Stop it.\n\nThe cursor lights the lines through its cell.",
        "Aa1 Db2",
        "Ac4 Bc3 Dc1",
        "Cc2",
        "X's staircase is in column c, and misses plane C.",
        "Three in a line must be blocked at once.",
    ),
    Step(
        "Two threats at once",
        "One move can make three in two lines, and X can block only one.\n\nFind it.",
        "Ab1 Ac1 Ba1 Ca1",
        "Bc2 Cb4 Dd3 Db2",
        "Aa1",
        "Where does your row on plane A meet your pillar?",
        "That is a fork. Most games are won by a chain of threats that ends in one.",
    ),
)
