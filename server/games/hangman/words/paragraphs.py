"""A book's running text: its lines joined into paragraphs, without contents or headings."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from server.games.hangman.words.gutenberg import is_notice
from server.games.hangman.words.languages import Language
from server.games.hangman.words.letters import fold
from server.games.hangman.words.sentences import ends_sentence, split_sentences

_DIVISION = (
    "chapter|book|part|volume|vol|section|act|scene|canto|stave|letter|kapitel|teil|buch|abschnitt"
    "|chapitre|livre|partie|tome|cap[ií]tulo|libro|parte|capitolo|hoofdstuk|глава|часть|книга|том"
)
_NUMBER = (
    r"\d+|(?-i:[IVXLC]+)|[ivx]+(?=\.|$)|(?:the )?(?:one|two|three|four|five|six|seven|eight|nine"
    r"|ten|eleven|twelve|\w+teen(?:th)?|(?:twen|thir|for|fif)ty(?:-\w+)?|first|second|third"
    r"|last|(?:four|fif|six|seven|eigh|nin|ten)th|premi[eè]re?|\w+ième|primer[oa]"
    r"|segund[oa]|\w+ая|третья)"
)
_CHAPTER = regex.compile(
    rf"(?i)[\W_]*+(?:(?:{_DIVISION})\.? (?:{_NUMBER})|\w+(?:tes|ter|ière|ième) (?:{_DIVISION}))"
    r"(?:[\W_]*+$|\s*+[.:—–-]++\s*+| (?-i:(?=\p{Lu})))"
)
_NUMBERED = re.compile(r"\s*(?:\d{1,3}|[IVXLC]{1,8})(?:[.)](?!\d)\s*|\s*$|\s\s+)")
_CONTENTS = re.compile(
    r"(?i)\W*((table of )?contents|(list of )?illustrations|inhalt(sverzeichnis)?|sommaire"
    r"|table des matières|[ií]ndice|содержание|оглавление)\W*$"
)
_PAGE_NUMBER = re.compile(r"(\. ?\. ?\.|  )\s*\d+$")
_ASIDE = re.compile(
    r"\[(?:Illustration|Footnote|Sidenote|Picture|Abbildung|Pg|Page)[^\[\]]{0,2000}\]|\[\d+\]|\{\d+\}"
)
_EMPHASIS = regex.compile(r"(?<![\p{L}\p{N}_])_+|(?<!_)_++(?![\p{L}\p{N}])|\*+")
_BROKEN_WORD = regex.compile(r"(?<!\p{L})(\p{L}++)-\n(?:\n(?=\p{Ll}))?(\p{L}+)")
_LONGEST_HEADING = 250


def running_text(text: str, language: Language) -> list[str]:
    joined = _unbroken(_ASIDE.sub("", text), language)
    paragraphs = [p for p in _paragraphs(joined) if not is_notice(p)]
    body = list(_without_chapter_titles(_without_contents(paragraphs), language))
    kept = [paragraph for paragraph in body if not _looks_like_heading(paragraph, language)]
    # Some files are nothing but unpunctuated phrases, or are in capitals throughout.
    if sum(map(len, kept)) * 4 < sum(map(len, body)) and (len(body) > 12 * len(kept)):
        kept = body
    return [" ".join(_EMPHASIS.sub("", _unnumbered(paragraph)).split()) for paragraph in kept]


def _unnumbered(paragraph: str) -> str:
    number = _NUMBERED.match(paragraph)
    return paragraph[number.end() :] if number else paragraph.removeprefix("- ")


def _unbroken(text: str, language: Language) -> str:
    """Mend words split at a line's end, keeping the hyphen unless the book spells them without."""
    text = "\n".join(line.strip() for line in text.split("\n"))
    if not re.search(r"-\n\n?\w", text):
        return text
    spelled = set(re.findall(r"\w+", text.lower()))

    def mended(found: regex.Match[str]) -> str:
        first, second = found.groups()
        if (first + second).lower() in spelled:
            return f"{first}{second}"
        if second in ("and", "or", "und", "oder"):
            return found[0]
        is_fragment = language.stemmer and second.islower() and second not in spelled_alone
        return f"{first}{second}" if is_fragment else f"{first}-{second}"

    spelled_alone = set(re.findall(r"\w+", _BROKEN_WORD.sub(" ", text).lower()))
    return _BROKEN_WORD.sub(mended, text)


def _paragraphs(text: str) -> Iterator[str]:
    lines = text.split("\n")
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    unfinished = sum(1 for a, b in pairwise(lines) if a and b[:1].islower())
    is_wrapped = width <= 140 and unfinished * 10 > len(lengths)
    held: list[str] = []
    after_blank = False
    for line in lines:
        if not line:
            after_blank = True
            continue
        if held and not _continues(held, line, after_blank, width, is_wrapped):
            yield " ".join(held)
            held = []
        held.append(line)
        after_blank = False
    if held:
        yield " ".join(held)


def _continues(held: list[str], line: str, after_blank: bool, width: int, is_wrapped: bool) -> bool:
    last = held[-1]
    is_full = len(last) * 3 > width * 2
    if after_blank:
        # Only a double-spaced file, or a page break, leaves a blank line inside a sentence.
        return is_full and line[0].islower() and not ends_sentence(last)
    if len(held) == 1 and _is_label(last):
        return False
    if line[0].islower() or last.endswith((",", ";", "Mr.", "Mrs.", "Dr.")):
        return True
    if not is_wrapped or _CHAPTER.fullmatch(line):
        return False
    if _CHAPTER.match(line) or _NUMBERED.match(line):
        return is_full and not ends_sentence(last) and not _is_entry(held[0][:_LONGEST_HEADING])
    is_title = len(held) == 1 and not is_full and (last.isupper() or len(line) * 3 > width * 2)
    return not is_title and not (len(held) == 1 and _CHAPTER.match(last))


def _is_label(paragraph: str) -> bool:
    """A bare "Chapter 3", "IV." or "Contents"."""
    return len(paragraph) < 40 and any(
        pattern.fullmatch(paragraph) for pattern in (_CHAPTER, _NUMBERED, _CONTENTS)
    )


def _is_entry(paragraph: str) -> bool:
    numbered = _CHAPTER.match(paragraph) or _NUMBERED.match(paragraph)
    return bool(numbered or _PAGE_NUMBER.search(paragraph[-12:]))


def _title_of(entry: str) -> str:
    number = _CHAPTER.match(entry) or _NUMBERED.match(entry)
    return "".join(filter(str.isalpha, fold(entry[number.end() if number else 0 :])))


def _without_contents(paragraphs: list[str]) -> list[str]:
    """Drop each table of contents, and then the headings that it lists."""
    titles: set[str] = set()
    kept = []
    in_contents = False
    for paragraph in paragraphs:
        is_short = len(paragraph) <= _LONGEST_HEADING
        if is_short and _CONTENTS.match(paragraph):
            in_contents = True
        elif in_contents and is_short and (_is_entry(paragraph) or not ends_sentence(paragraph)):
            titles.add(_title_of(paragraph))
        else:
            in_contents = False
            if not (titles and is_short and (_title_of(paragraph) or None) in titles):
                kept.append(paragraph)
    return kept


def _without_chapter_titles(paragraphs: list[str], language: Language) -> Iterator[str]:
    """A title may be punctuated like a sentence; it shows by following nearly every label."""
    labels = [index for index, paragraph in enumerate(paragraphs[:-1]) if _is_label(paragraph)]
    titles = {
        index + 1
        for index in labels
        if len(paragraphs[index + 1]) <= _LONGEST_HEADING
        and len(split_sentences(paragraphs[index + 1], language)) == 1
    }
    is_titled = len(titles) >= max(3, len(labels) * 0.8) and len(paragraphs) > 5 * len(labels)
    for index, paragraph in enumerate(paragraphs):
        is_chapter = len(paragraph) <= _LONGEST_HEADING and _CHAPTER.match(paragraph)
        if not (is_chapter or _is_label(paragraph) or (is_titled and index in titles)):
            yield paragraph


def _looks_like_heading(paragraph: str, language: Language) -> bool:
    if paragraph.isupper() or paragraph.startswith("#") or _PAGE_NUMBER.search(paragraph[-12:]):
        return True
    if len(paragraph) > _LONGEST_HEADING or paragraph.startswith(tuple("\"“„«»‘'`—")):
        return False
    if not ends_sentence(paragraph) and not paragraph.endswith((":", ",", ";", "-", "—")):
        return len(paragraph) < 100 and len(split_sentences(_unnumbered(paragraph), language)) < 2
    if (
        re.match(r"[IVXLC]+\.", paragraph)
        and len(split_sentences(_unnumbered(paragraph), language)) < 2
    ):
        return not re.match(r"[CL]\.", paragraph)
    words = [
        word
        for word in re.findall(r"[^\W\d_]{4,}", paragraph)
        if word not in language.function_words
    ]
    return (
        len(words) > 1
        and all(word[0].isupper() for word in words)
        and not language.capitalises_nouns
    )
