from collections import Counter
from importlib.resources import files

import pytest

from server.games.hangman.pictures.table import LANGUAGES, picture_for, pictured_words
from server.games.hangman.pictures.twemoji import picture_path

LION = "1f981"


@pytest.mark.parametrize(
    ("word", "language", "picture"),
    [
        ("Löwe", "de", LION),
        ("lo\u0308we", "de", LION),
        ("äpfel", "de", "1f34e"),
        ("cheval", "fr", "1f40e"),
        ("chevaux", "fr", "1f40e"),
        ("león", "es", LION),
        ("слон", "ru", "1f418"),
        ("ёж", "ru", "1f994"),
        ("еж", "ru", "1f994"),
    ],
)
def test_a_word_has_its_picture(word, language, picture):
    assert picture_for(word, language) == picture


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "watch bear rose saw fly bank ruler station leaves light"),
        ("en", "cigarette bomb pistol beer bikini"),
        ("de", "schloss pickel zigarette"),
        ("fr", "avocat vague montre cigarette"),
        ("es", "sobre llama busca cigarrillo"),
        ("ru", "вилка дома труба сигарета"),
    ],
)
def test_misleading_and_unfit_names_have_no_picture(language, words):
    assert [word for word in words.split() if picture_for(word, language)] == []


def test_a_picture_belongs_to_one_language():
    assert picture_for("pain", "fr") == "1f35e"
    assert picture_for("pain", "en") is None
    assert picture_for("gift", "de") is None


@pytest.mark.parametrize("language", ["it", "", "../en"])
def test_other_languages_have_no_pictures(language):
    assert picture_for("lion", language) is None
    assert not pictured_words(language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_is_playable_and_has_a_file(language):
    words = pictured_words(language)
    assert len(words) >= (50 if language == "en" else 500)
    assert [word for word in words if not word.replace("-", "").isalpha()] == []
    for picture in {picture_for(word, language) for word in words}:
        assert picture_path(picture).is_file()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_listed_with_two_pictures(language):
    listing = files("server.games.hangman.pictures") / "words" / f"{language}.txt"
    lines = listing.read_text(encoding="utf-8").splitlines()
    counts = Counter(
        word for line in lines if not line.startswith(("#", "-")) for word in line.split()[1:]
    )
    assert [word for word, count in counts.items() if count > 1] == []
