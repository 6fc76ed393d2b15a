import pytest

from server.games.hangman.dictionary.lookup import is_everyday, senses_of


def headwords(word):
    return list(dict.fromkeys(sense.headword for sense in senses_of(word)))


@pytest.mark.parametrize(
    "group",
    [
        "lion lions lion's lion’s",
        "box boxes",
        "baby babies",
        "mouse mice",
        "gentleman gentlemen",
        "hop hopped hopping",
        "hope hoped hoping hopes",
        "carry carried carries carrying",
        "sing singing sang sung",
        "go goes went",
        "happy happier happiest",
        "big bigger",
        "tomorrow to-morrow",
        "colour color colors colored",
        "centre center centered",
        "realise realize realizing",
        "traveller traveler",
        "defence defense",
        "grey gray",
        "plough plowed",
    ],
)
def test_a_form_finds_its_headword(group):
    headword, *forms = group.split()
    assert {form: headwords(form)[0] for form in forms} == dict.fromkeys(forms, headword)


@pytest.mark.parametrize(
    "group", ["left left leave", "rose rose rise", "leaves leaf leave", "building building build"]
)
def test_a_form_of_two_words_has_both_among_its_first_senses(group):
    word, *expected = group.split()
    assert [sense.headword for sense in senses_of(word)[:2]] == expected


@pytest.mark.parametrize(
    "word", ["news", "seed", "corner", "hammer", "wicked", "forest", "evening"]
)
def test_a_word_that_only_looks_inflected_is_itself(word):
    assert headwords(word) == [word]


def test_an_unknown_word_has_no_sense():
    assert [senses_of(word) for word in ("borogoves", "ing", "s", "", "été")] == [[]] * 5


def test_everyday_words_are_told_from_rarer_ones():
    assert all(map(is_everyday, ["eye", "kitchen", "water", "walk"]))
    assert not any(map(is_everyday, ["countenance", "wretched", "precipice"]))
