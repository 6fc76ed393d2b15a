"""From the bytes of a word file to a `WordBook`, and an account of how it was read."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.previews import Choice, Reading
from protocol.text import printable
from server.files.previews import AS_GUESSED, UNTICKED, Item, chosen
from server.files.reading import read_document
from server.games.hangman.words.book import Findings, WordBook
from server.games.hangman.words.gutenberg import without_boilerplate
from server.games.hangman.words.languages import (
    Language,
    detect_language,
    language_for,
    language_names,
)
from server.games.hangman.words.letters import clean, core, is_unspaced, keys_of, lower, runs
from server.games.hangman.words.lists.table import is_list, read_table
from server.games.hangman.words.lists.words import list_words
from server.games.hangman.words.prose import prose_words

_LANGUAGE_SAMPLE = 30_000
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
_KINDS = {"list": "A list", "book": "A book"}


class WordFile(NamedTuple):
    book: WordBook
    findings: Findings
    choices: list[Choice]


def read_word_file(data: bytes, reading: Reading = AS_GUESSED) -> WordBook:
    return examine(data, reading).book


def examine(data: bytes, reading: Reading = AS_GUESSED) -> WordFile:
    """Read a book or a list. Refuses, with the cause, a file that can't be played."""
    kind, language = chosen(reading, "as", _KINDS), _chosen_language(reading)
    document = read_document(data, reading.encoding)
    text = without_boilerplate(clean(document.text))
    kind = kind or ("list" if is_list(text) else "book")
    middle = max(0, (len(text) - _LANGUAGE_SAMPLE) // 2)
    sample = text[middle : middle + _LANGUAGE_SAMPLE]
    found = Findings()
    choices: list[Choice] = []
    if kind == "list":
        entries, choices = read_table(text, reading)
        # The words, not their clues: a French list may be explained in English.
        heads = " ".join(entry.head for entry in entries[:1000] if not entry.doubt)
        language = language or detect_language(_words_in(heads[:_LANGUAGE_SAMPLE]), is_list=True)
        found = list_words(entries, language, _keys(reading.allowed, language))
    else:
        language = language or detect_language(_words_in(sample))
        if not is_unspaced(sample):
            found = prose_words(text, language, _keys(reading.allowed, language))
    if not found.words:
        raise _no_word(sample, found)
    for word in _keys(reading.unticked, language).intersection(found.words):
        del found.words[word]
        found.left_out.append(Item(word, found.lines.get(word), (word,), UNTICKED))
    if not found.words:
        raise Refusal(Code.BAD_FILE, "Every word is unticked. Keep at least one.")

    book = WordBook(
        encoding=document.encoding,
        language=language.code,
        alphabet=_alphabet(found.words, language),
        is_list=kind == "list",
        words=dict(sorted(found.words.items())),
    )
    languages = {language.code: language.code, **language_names()}
    guesses = [
        Choice(name="as", label="Read as", value=kind, options=_KINDS),
        Choice(name="language", label="Language", value=language.code, options=languages),
    ]
    return WordFile(book, found, guesses + choices)


def _chosen_language(reading: Reading) -> Language | None:
    """Any code will do, though only for some is anything known. A region is ignored."""
    given = reading.choices.get("language")
    if given is None:
        return None
    code = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", given.strip().lower())
    if code is None:
        message = f'"{printable(given)}" is no language code. Give one such as en, fr or tr.'
        raise Refusal(Code.BAD_REQUEST, message)
    return language_for(code[1])


def _keys(given: Iterable[str], language: Language) -> frozenset[str]:
    return frozenset(lower(clean(key), language.code) for key in given)


def _no_word(sample: str, found: Findings) -> Refusal:
    is_one_run = sum(map(str.isalpha, sample)) > 200 and len(sample.split()) * 100 < len(sample)
    if is_unspaced(sample) or is_one_run:
        return Refusal(
            Code.BAD_FILE,
            "The text has no spaces between its words, so they can't be told apart. "
            "Give a list, with one word on each line.",
        )
    first = next((item.row() for item in found.left_out), None)
    why = f' "{first.cells[0][:40]}" is left out: {first.reason}.' if first else ""
    return Refusal(Code.BAD_FILE, f"The file has no playable word.{why}")


def _words_in(text: str) -> list[str]:
    return [word for run in runs(text) if (word := lower(core(run)))]


def _alphabet(words: Iterable[str], language: Language) -> str:
    """The keys that the words need, within their whole alphabet so that it betrays nothing."""
    used = Counter(chain.from_iterable(map(keys_of, words)))
    keys = set(used)
    for whole in (language.alphabet or language_for("en").alphabet, _GREEK):
        if sum(used[letter] for letter in whole) * 2 > used.total():
            keys.update(whole)
    # The dotless i stands before the dotted, as in the Turkish alphabet.
    return "".join(sorted(keys, key=lambda key: "hı" if key == "ı" else key))
