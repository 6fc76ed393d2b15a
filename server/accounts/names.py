"""Which names are allowed, and which look alike."""

import unicodedata

import regex

from protocol.accounts import MAX_NAME_LENGTH
from protocol.errors import Code, Refusal
from protocol.text import name_key, printable, tidy_name
from server.moderation.blocklist import contains_blocked
from store.accounts import Name

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")
_UNDRAWABLE = regex.compile(r"[\p{Co}\p{Noncharacter_Code_Point}]|\p{M}{5}")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Typed with separate accents, a name is longer; and composing a run of them is slow.
_MOST_TYPED = 5 * MAX_NAME_LENGTH


def key_of_typed(typed: str) -> str:
    """`name_key`, for text of any length. Raises `bad_name` if it is too long to be a name."""
    if len(" ".join(typed.split())) > _MOST_TYPED:
        raise _too_long()
    return name_key(typed)


def _too_long() -> Refusal:
    return Refusal(Code.BAD_NAME, f"A name has at most {MAX_NAME_LENGTH} characters.")


def checked_name(
    typed: str, blocklist: frozenset[str] = frozenset(), *, allow_blocked: bool = False
) -> Name:
    """For a new or renamed account. Raises `bad_name` with the reason."""
    key = key_of_typed(typed)
    name = tidy_name(typed)
    if not _VISIBLE.search(_INVISIBLE.sub("", name)):
        raise Refusal(Code.BAD_NAME, "A name needs at least one visible character.")
    if len(name) > MAX_NAME_LENGTH:
        raise _too_long()
    if printable(name) != name or _UNDRAWABLE.search(name):
        raise Refusal(Code.BAD_NAME, "A name can't hold control or invisible characters.")
    look = _look_of(name)
    if not allow_blocked and any(contains_blocked(form, blocklist) for form in (name, look)):
        raise Refusal(Code.BAD_NAME, "That name is not allowed here. Please choose another.")
    return Name(name, key, look)


def _look_of(name: str) -> str:
    """The name with every character that passes for an ASCII one replaced by it.

    ASCII itself is left alone, so "bot1" and "botl", or "Arnie" and "Amie", are different names.
    """
    visible = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name))
    return name_key("".join(map(_passes_for, visible)))


def _passes_for(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data  # Slow to load.

    # As written first: Greek Ν passes for N, though its lower case passes for v.
    for form in (character, character.swapcase()):
        twins = [twin["c"] for twin in confusables_data.get(form, ())]
        for twin in twins:
            if twin.isascii() and twin.isalnum():
                # Unicode files every upright stroke under "l", the capital I among them.
                return "i" if twin == "l" and form.isupper() else str(twin)
    return character


def checked_label(typed: str, what: str, longest: int) -> str:
    """The name of something other than a person. `what` has its article, as in "a group"."""
    label = tidy_name(printable(typed))
    if not 0 < len(label) <= longest:
        raise Refusal(
            Code.BAD_REQUEST, f"{what.capitalize()}'s name has 1 to {longest} characters."
        )
    return label
