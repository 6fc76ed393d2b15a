"""What hangman offers to managers."""

from typing import TYPE_CHECKING

from client.games.hangman.commands import COMMANDS
from client.games.registry import AdminEntry, UploadKind
from protocol.hangman import LEVELS

if TYPE_CHECKING:
    from client.shell.page import Page


def _levels_page() -> "Page":
    from client.games.hangman.levels_screen import LevelsScreen

    return LevelsScreen()


_WORDS = UploadKind(
    kind="words",
    title="Set the word file",
    note="A book or list for hangman",
    prompt="Upload a book or word list",
    suffixes=(
        ".txt",
        ".epub",
        ".csv",
        ".tsv",
        ".md",
        ".docx",
        ".html",
        ".htm",
        ".xlsx",
        ".xls",
        ".ods",
    ),
    help="""
        Hangman deals from one word file: a book, or a list of words with or without clues. It can
        be plain text, EPUB, a web page, a Word document or a spreadsheet, or be typed here. You see
        every word before it is used, and can change how the file is read.

        Earlier files stay here: choose one to use it again. Sessions in play keep their words.
    """,
)
_PICTURES = UploadKind(
    kind="pictures",
    title="Pictures",
    note="For hangman's words",
    prompt="Upload a picture",
    suffixes=(".png", ".jpg", ".jpeg"),
    help="""
        A picture is shown to whoever wins its word in hangman. Name it after the word, as
        lion.png or lion.jpg. To send many at once, use parlour-admin add-pictures.

        Choose a picture to put it aside, or to use it again.
    """,
)
ADMIN = AdminEntry(
    settings_page=_levels_page,
    uploads=[_WORDS, _PICTURES],
    commands=COMMANDS,
    report_help="In hangman, each word counts as one game.",
    listed_levels=LEVELS,
)
