import pytest

from server.moderation.blocklist import contains_blocked, is_blocked, mask_blocked

NONE = frozenset()
BLOCKED = """fuck Motherfuckers SHITTY bitches nigger's niggers faggots kikes half-breed Arschloch
Scheiße enculé putains mierda coño хуй пиздец жиды sh1t BigShit99 f\u200buck fück ｆｕｃｋ сunt"""
INNOCENT = """ugly pot Scunthorpe Dickens Dick class assassin cocktail shiitake snigger niggardly
Nigeria spice Japan therapist grape analysis Sussex bite con cono computer reputation dispute Marsch
хлеб небо требовать
рубля жидкий художник сукно педикюр хулиган психуй 455 Fukuoka swanky Pissarro
p155 pu70"""


@pytest.mark.parametrize("word", BLOCKED.split())
def test_slurs_and_obscenity_are_blocked_in_any_form(word):
    assert is_blocked(word, NONE)


@pytest.mark.parametrize("word", INNOCENT.split())
def test_innocent_words_pass(word):
    assert not is_blocked(word, NONE)


@pytest.mark.parametrize(
    ("word", "blocked_in", "innocent_in"),
    [("dick", "en", "de"), ("negro", "en", "es"), ("retard", "en", "fr"), ("bite", "fr", "en")],
)
def test_a_book_is_judged_in_its_own_language(word, blocked_in, innocent_in):
    assert is_blocked(word, NONE, blocked_in)
    assert not is_blocked(word, NONE, innocent_in)


def test_additions_cover_case_and_plurals_but_not_longer_words():
    extra = frozenset({" Turnip", "ninny"})
    assert contains_blocked("Two TURNIPS!", extra)
    assert is_blocked("ninnies", extra)
    assert is_blocked("turnip's", extra)
    assert not is_blocked("turnipseed", extra)
    assert not contains_blocked("Two turnips!", NONE)


def test_masking_keeps_the_rest_of_the_text():
    text = "Oh shit, a [b]turnip in Scunthorpe"
    assert mask_blocked(text, frozenset({"turnip"})) == "Oh ****, a [b]****** in Scunthorpe"


def test_a_capitalised_addition_blocks_the_turkish_word():
    added = frozenset(word.lower() for word in ("Işık", "İnek"))
    assert [is_blocked(word, added) for word in ("ışık", "inek", "ılık")] == [True, True, False]
