"""`parlour-server check-words`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from protocol.errors import Refusal
from server.commands.exits import fail


def check_words(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A book, an EPUB or a word list. Without it, the built-in file.", readable=False
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every word, as JSON.")] = False,
) -> None:
    """Show what hangman would make of a word file."""
    from server.files.decoding import read_limited
    from server.games.hangman.words.reader import built_in_file, read_word_file

    try:
        book = read_word_file(read_limited(file) if file else built_in_file())
    except Refusal as refusal:
        fail(refusal.message)
    if as_json:
        words = {
            word: {"phrases": phrases, "picture": word in book.pictured}
            for word, phrases in book.words.items()
        }
        print(json.dumps({"encoding": book.encoding, "language": book.language, "words": words}))
        return

    from protocol.hangman import HangmanSettings
    from server.games.hangman.words.summary import summarise

    report = "\n".join(summarise(book, HangmanSettings(), book.pictured))
    # A console that lacks the book's alphabet still gets the counts.
    encoding = sys.stdout.encoding or "utf-8"
    print(report.encode(encoding, "replace").decode(encoding))
