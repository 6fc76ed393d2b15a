"""What sudoku offers to managers."""

from pathlib import Path

import typer

from client.games.registry import AdminEntry, UploadKind
from client.managing.file_options import Encoding, reading_of, upload_files
from client.managing.script import OnlyPreview, command_group


def add_puzzles(
    context: typer.Context, file: Path, preview: OnlyPreview = False, encoding: Encoding = None
) -> None:
    """Upload a sudoku collection, and offer it."""
    upload_files(context, "puzzles", [file], preview, reading_of(encoding))


_PUZZLES = UploadKind(
    kind="puzzles",
    title="Puzzle collections",
    note="Your own sudoku",
    prompt="Upload a sudoku collection",
    help="""
        Each collection in use is offered to sudoku players, by level. It can be text, a
        spreadsheet, a document, links or another sudoku program's export. Every puzzle is solved
        and graded as it arrives, and the preview lists those that are left out.

        Choose a collection to put it aside, or to offer it again.
    """,
)
ADMIN = AdminEntry(uploads=[_PUZZLES], commands=command_group(add_puzzles))
