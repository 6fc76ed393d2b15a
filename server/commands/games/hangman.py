"""`parlour-server check-words`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from protocol.errors import Refusal
from server.commands.exits import fail

if TYPE_CHECKING:
    from server.games.hangman.deck.deck import Deck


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
    from protocol.hangman import HangmanSettings
    from server.files.decoding import read_limited
    from server.games.hangman.deck.deck import Deck
    from server.games.hangman.deck.pools import Pools
    from server.games.hangman.deck.summary import summarise
    from server.games.hangman.words.built_in import built_in_file, read_built_in
    from server.games.hangman.words.reader import read_word_file

    try:
        book = read_word_file(read_limited(file)) if file else read_built_in(built_in_file())
    except Refusal as refusal:
        fail(refusal.message)
    deck = Deck(book, chosen_by_hand=True)
    if as_json:
        words = {word: _described(deck, word) for word in book.words}
        print(json.dumps({"encoding": book.encoding, "language": book.language, "words": words}))
        return
    pools = Pools(deck, frozenset(), frozenset())
    print("\n".join([*summarise(deck, book.encoding, pools, HangmanSettings()), *book.notes]))


def _described(deck: "Deck", word: str) -> dict[str, object]:
    senses = deck.senses_of(word)
    return {
        "phrases": deck.phrases_of(word),
        "picture": any(sense.pictures for sense in senses),
        "meanings": [sense.definition for sense in senses if sense.definition],
    }
