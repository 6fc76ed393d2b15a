"""The word file that is in use until a manager chooses another."""

from importlib.resources import files

from server.games.hangman.words.book import MAX_PHRASES, WordBook
from server.games.hangman.words.languages import language_for
from server.games.hangman.words.prose import prose_words

_CONTENT = files("server.games.hangman") / "content"


def built_in_file() -> bytes:
    return _CONTENT.joinpath("words.txt").read_bytes()


def read_built_in(data: bytes) -> WordBook:
    """This release's file or an earlier one's, from which a stored game may have been dealt.

    Only the words that it was written for are kept; the rest make up their sentences.
    """
    english = language_for("en")
    tips = prose_words("\n".join(data.decode().splitlines()), english).words
    featured = sorted(_CONTENT.joinpath("featured.txt").read_text(encoding="utf-8").split())
    words = {word: tips[word] for word in featured if len(tips.get(word, ())) == MAX_PHRASES}
    return WordBook("utf-8", english.code, english.alphabet, False, words)
