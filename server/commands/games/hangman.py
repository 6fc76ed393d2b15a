"""`parlour-server check-words`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from protocol.errors import Refusal
from server.commands.exits import fail

if TYPE_CHECKING:
    from server.games.hangman.deck.deck import Deck

_LONGEST_OPTION = 40


def check_words(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A book or a word list. Without it, the built-in file.", readable=False
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            "--encoding", metavar="NAME", help="If letters look wrong: windows-1250, say."
        ),
    ] = None,
    language: Annotated[
        str | None, typer.Option("--language", metavar="CODE", help="Such as en, fr or tr.")
    ] = None,
    read_as: Annotated[
        Literal["list", "book"] | None, typer.Option("--as", help="If the guess is wrong.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every word, as JSON.")] = False,
) -> None:
    """Show what hangman would make of a word file."""
    from protocol.hangman import HangmanSettings
    from protocol.previews import Reading
    from server.files.decoding import read_limited
    from server.games.hangman.deck.deck import Deck
    from server.games.hangman.deck.pools import Pools
    from server.games.hangman.deck.summary import summarise
    from server.games.hangman.preview import remarks_on
    from server.games.hangman.words.built_in import built_in_file, read_built_in
    from server.games.hangman.words.reader import examine

    given = {"language": language, "as": read_as}
    choices = {name: value[:_LONGEST_OPTION] for name, value in given.items() if value is not None}
    reading = Reading(encoding=encoding and encoding[:_LONGEST_OPTION], choices=choices)
    try:
        read = examine(read_limited(file), reading) if file else None
    except Refusal as refusal:
        fail(refusal.message)
    book = read.book if read else read_built_in(built_in_file())
    deck = Deck(book, chosen_by_hand=True)
    if as_json:
        words = {word: _described(deck, word) for word in book.words}
        print(json.dumps({"encoding": book.encoding, "language": book.language, "words": words}))
        return
    pools = Pools(deck, frozenset(), frozenset())
    summary = summarise(deck, book.encoding, pools, HangmanSettings())
    print("\n".join([*summary, *(remarks_on(read) if read else [])]))


def _described(deck: "Deck", word: str) -> dict[str, object]:
    senses = deck.senses_of(word)
    return {
        "phrases": deck.phrases_of(word),
        "picture": any(sense.pictures for sense in senses),
        "meanings": [sense.definition for sense in senses if sense.definition],
    }
