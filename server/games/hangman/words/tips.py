"""A word's phrases as a player gets them."""

from server.games.hangman.words.book import WordBook
from server.games.hangman.words.letters import lower, word_spans
from server.moderation.blocklist import is_added

# No text holds it: control characters are taken out as a file is read.
GAP = "\0"


def phrases_for(book: WordBook, word: str, extra: frozenset[str]) -> list[str]:
    """Those without a word that managers have blocked since the file was read."""
    return [
        phrase
        for phrase in book.words[word]
        if not (extra and any(is_added(phrase[a:b], extra) for a, b in word_spans(phrase)))
    ]


def with_gaps(phrase: str, word: str) -> str:
    """The phrase with a `GAP` at each place where the word stands."""
    return " ".join(
        [_run_with_gaps(run, word) if word in lower(run) else run for run in phrase.split(" ")]
    )


def _run_with_gaps(run: str, word: str) -> str:
    for begin, end in reversed(word_spans(run)):
        if lower(run[begin:end]) == word:
            run = run[:begin] + GAP + run[end:]
    return run
