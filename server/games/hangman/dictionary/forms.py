"""From an English word to the headwords that it may be a form of."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files

_SHORTEST_BASE = 3
# One syllable that would double its last letter: "hop" makes "hopped", so "hoped" is not from it.
_WOULD_DOUBLE = re.compile(r"(qu|[^aeiou]*)[aeiou][^aeiouwxy]")
_SPELLINGS = [
    (re.compile(american), british)
    for american, british in [
        (r"(?<=..[^aeo])or|(?<=^od)or", "our"),
        (r"(?<=[bgt])er(?=s?$)", "re"),
        (r"(?<=[bgtv])er(?=ed$|ing$)", "r"),
        (r"(?<=...[iy])z(?=[eai])", "s"),
        (r"(?<=...i)s(?=e|ing|ation)", "z"),
        (r"(?<=..en)s(?=e)", "c"),
        (r"(?<=..[lg]og)(?=s?$)", "ue"),
        (r"(?<=..[aeio])l(?=(ed|ing|[eo]rs?|ous|ously|en|est)$)", "ll"),
        (r"(?<=..[aio])ll(?=s?$|ful|ment)", "l"),
    ]
]


class Part(StrEnum):
    """The part of speech that an ending belongs to."""

    NOUN = "nouns"
    VERB = "verbs"
    ADJECTIVE = "adjectives"
    ANY = "spellings"


def listed_bases(word: str) -> Sequence[tuple[str, Part]]:
    return _listed().get(word, ())


def is_never_inflected(word: str) -> bool:
    """Whether it only looks like a form of another word, as "news" and "wicked" do."""
    return word in _never_inflected()


def regular_bases(word: str) -> tuple[Part, list[str]]:
    """What the word would be without its ending, likeliest first."""
    part, bases = Part.ANY, []
    if word.endswith("men"):
        part, bases = Part.NOUN, [f"{word[:-3]}man"]
    elif word.endswith("s") and not word.endswith("ss"):
        bases = [word[:-1]]
        if word.endswith("ies"):
            bases.append(f"{word[:-3]}y")
        elif word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            bases.append(word[:-2])
    elif ending := re.search("(ed|ing|er|est)$", word):
        part = Part.VERB if ending[0] in ("ed", "ing") else Part.ADJECTIVE
        bases = list(_before_a_vowel(word[: ending.start()], ending[0]))
    return part, [base for base in bases if len(base) >= _SHORTEST_BASE]


def british_spellings(word: str) -> Iterator[str]:
    for american, british in _SPELLINGS:
        for found in american.finditer(word):
            yield word[: found.start()] + british + word[found.end() :]
    for stem, british in _tables()["stems"].items():
        if word.startswith(stem):
            yield british + word.removeprefix(stem)


def _before_a_vowel(stem: str, ending: str) -> Iterator[str]:
    if stem.endswith("i") and ending != "ing":
        yield f"{stem[:-1]}y"
    # "Singing" is not from "singe", nor "being" from "bee".
    if not (ending == "ing" and stem.endswith(("ing", "e"))):
        yield f"{stem}e"
    if not _WOULD_DOUBLE.fullmatch(stem) and not (stem.endswith("e") and ending != "ing"):
        yield stem
    if re.search(r"(.)\1$|ck$", stem):
        yield stem[:-1]


@cache
def _tables() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads(files(__package__).joinpath("forms.toml").read_text(encoding="utf-8"))


@cache
def _listed() -> Mapping[str, Sequence[tuple[str, Part]]]:
    bases: dict[str, list[tuple[str, Part]]] = {}
    for part in Part:
        for group in _tables()["listed"][part].split():
            base, *forms = group.split("/")
            for form in forms:
                bases.setdefault(form, []).append((base, part))
    return bases


@cache
def _never_inflected() -> frozenset[str]:
    return frozenset(_tables()["listed"]["never_inflected"].split())
