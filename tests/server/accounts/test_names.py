import pytest

from protocol.errors import Refusal
from server.accounts.names import checked_name


@pytest.mark.parametrize(
    "name",
    [
        "a",
        "x" * 40,
        "Zoë O'Neil",
        "李小龙",
        "Аня",
        "محمد",
        "می\u200cخواهم",
        "प्रिया",
        "[/]",
        "=1+1",
        "007",
    ],
)
def test_names_in_any_script(name):
    assert checked_name(name).shown == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "   ",
        "x" * 41,
        "a\x1b[31m",
        "a\0",
        "ad\u200ba",
        "\u202eada",
        "\u3164",
        "a" + "\u0338" * 9,
    ],
)
def test_bad_names(name):
    with pytest.raises(Refusal) as refusal:
        checked_name(name)
    assert refusal.value.code == "bad_name"


@pytest.mark.parametrize(
    ("one", "other"),
    [("Straße", "STRASSE"), ("Zoë", "zoe\u0308"), ("a  b", " A B"), ("ａｄａ", "ada")],
)
def test_spellings_of_one_name(one, other):
    assert checked_name(one).key == checked_name(other).key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ada", "\u0430d\u0430"),
        ("ada", "a\u200dda"),
        ("Tom", "\u0422om"),
        ("Bob", "\u0412\u043eb"),
        ("Ivan", "\u0399van"),
        ("Hana", "\u0397ana"),
        ("Nina", "\u039dina"),
        ("Zoë", "Z\u043e\u0451"),
    ],
)
def test_look_alikes(one, other):
    assert checked_name(one).look == checked_name(other).look


@pytest.mark.parametrize(
    ("one", "other"), [("bot1", "botl"), ("Arnie", "Amie"), ("Zoë", "Zoe"), ("Аня", "Ася")]
)
def test_different_names(one, other):
    assert checked_name(one).look != checked_name(other).look


def test_the_blocklist_sees_through_look_alikes():
    with pytest.raises(Refusal, match="not allowed"):
        checked_name("big m\u0435anie", frozenset({"meanie"}))
