"""From the bytes of a word file to a `WordBook`."""

from collections import Counter
from collections.abc import Iterable

from protocol.errors import Code, Refusal
from server.files.decoding import Decoded, check_size, decode_text
from server.games.hangman.words.book import WordBook
from server.games.hangman.words.epub import is_web_page, is_zip, page_text, read_epub
from server.games.hangman.words.gutenberg import without_boilerplate
from server.games.hangman.words.languages import Language, detect_language, language_for
from server.games.hangman.words.letters import clean, core, keys_of, lower, runs
from server.games.hangman.words.lists import list_entries, list_words
from server.games.hangman.words.prose import prose_words

_LANGUAGE_SAMPLE = 30_000
_MAX_NOTES = 50
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"


def read_word_file(data: bytes) -> WordBook:
    """Read a book, an EPUB or a list. Refuses, with the cause, a file that can't be played."""
    check_size(len(data))
    text, encoding = _text_of(data)
    text = without_boilerplate(clean(text))
    entries = list_entries(text)
    notes: list[str] = []
    if entries is None:
        middle = max(0, (len(text) - _LANGUAGE_SAMPLE) // 2)
        language = detect_language(_words_in(text[middle : middle + _LANGUAGE_SAMPLE]))
        words = prose_words(text, language)
    else:
        # The words, not their clues: a French list may be explained in English.
        heads = _words_in(" ".join(entry.head for entry in entries[:5000]))
        language = detect_language(heads, is_list=True)
        words, notes = list_words(entries, language)
    if not words:
        raise Refusal(Code.BAD_FILE, "The file has no playable word.")
    return WordBook(
        encoding=encoding,
        language=language.code,
        alphabet=alphabet_of(words, language),
        is_list=entries is not None,
        words=dict(sorted(words.items())),
        notes=tuple(notes[:_MAX_NOTES]),
    )


def _text_of(data: bytes) -> Decoded:
    if is_zip(data):
        return read_epub(data)
    text, encoding = decode_text(data)
    return Decoded(page_text(text) if is_web_page(text) else text, encoding)


def _words_in(text: str) -> list[str]:
    return [word for run in runs(text) if (word := lower(core(run)))]


def alphabet_of(words: Iterable[str], language: Language) -> str:
    """The keys that the words need, within their whole alphabet so that it betrays nothing."""
    used = Counter(key for word in words for key in keys_of(word))
    keys = set(used)
    for whole in (language.alphabet or language_for("en").alphabet, _GREEK):
        if sum(used[letter] for letter in whole) * 2 > used.total():
            keys.update(whole)
    return "".join(sorted(keys))
