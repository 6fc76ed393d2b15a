"""The rules that every entry of the dictionary follows."""

import re
from collections import Counter

from server.games.hangman.dictionary.lookup import entries
from server.moderation.blocklist import is_blocked


def senses():
    return [sense for found in entries().values() for sense in found]


def uses_its_word(sense):
    word = sense.headword
    stem = word[:-1] if len(word) > 4 and word[-1] in "ey" else word
    ending = r"\w*" if len(word) > 3 else "(s|es|ed|d|ing)?"
    return any(
        other.startswith(stem) and re.fullmatch(ending, other.removeprefix(stem))
        for other in re.findall("[a-z]+", sense.definition.lower())
    )


def test_it_is_large_and_mostly_pictured():
    assert len(entries()) >= 6000
    assert sum(any(sense.pictures for sense in found) for found in entries().values()) >= 5000


def test_a_headword_is_one_playable_word_with_few_senses():
    assert [word for word in entries() if not re.fullmatch("[a-z]{2,}", word)] == []
    assert [word for word, found in entries().items() if len(found) > 3] == []
    assert [sense for sense in senses() if len(sense.pictures) > 2] == []


def test_a_definition_is_short_and_does_not_use_its_word():
    assert [sense for sense in senses() if not 7 <= len(sense.definition.split()) <= 18] == []
    assert [sense for sense in senses() if len(sense.definition) > 100] == []
    assert [sense for sense in senses() if uses_its_word(sense)] == []


def test_definitions_differ_and_follow_no_template():
    counts = Counter(sense.definition for sense in senses())
    assert [text for text, count in counts.items() if count > 1] == []
    [(opening, count)] = Counter(tuple(text.split()[:4]) for text in counts).most_common(1)
    assert count * 100 < len(counts), opening


def test_no_definition_has_a_blocked_word():
    words = set(re.findall("[a-z]+", " ".join(sense.definition for sense in senses())))
    assert [word for word in words if is_blocked(word, language="en")] == []
