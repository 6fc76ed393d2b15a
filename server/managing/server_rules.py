"""Changing the server's rules, and putting a change into words for the audit log."""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

import regex

from protocol.errors import Code, Refusal
from protocol.managing import ChangeBlocklist, SetRules
from protocol.text import printable, tidy_name
from server.moderation.blocklist import contains_blocked
from server.settings import ServerRules

MOST_BLOCKED_WORDS = 1000
_CODE_LENGTHS = range(4, 41)
_MADE_CODE_LENGTH = 6
# Without those that are misread from a whiteboard.
_CODE_CHARACTERS = "ACDEFHJKMNPRTUVWXY3479"
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*")
_LONGEST_WORD = 40
_REGISTRATION_CHANGES = {
    "open": "opened registration",
    "code": "made registration need the join code",
    "closed": "closed registration",
}


def changes(rules: ServerRules, request: SetRules) -> dict[str, Any]:
    """The fields of `ServerRules` that a request sets."""
    fields = request.model_dump(exclude_none=True, exclude={"games"})
    if request.join_code is not None:
        fields["join_code"] = _checked_code(request.join_code)
        fields.setdefault("registration", "code")
    elif request.registration == "code" and not rules.join_code:
        fields["join_code"] = _new_code()
    if request.games:
        closing = {game for game, is_open in request.games.items() if not is_open}
        fields["closed_games"] = rules.closed_games.difference(request.games) | closing
    return fields


def describe_changes(before: ServerRules, after: ServerRules) -> Iterator[str]:
    if after.join_code != before.join_code:
        yield "set a new join code"
    if after.registration != before.registration:
        yield _REGISTRATION_CHANGES[after.registration]
    for game in sorted(before.closed_games ^ after.closed_games):
        yield f"{'closed' if game in after.closed_games else 'opened'} {game}"
    if after.chat != before.chat:
        yield f"switched chat {'on' if after.chat else 'off'}"
    if after.shared_computers != before.shared_computers:
        yield f"switched shared computers {'on' if after.shared_computers else 'off'}"
    added, removed = after.blocklist - before.blocklist, before.blocklist - after.blocklist
    for verb, words in (("blocked", added), ("unblocked", removed)):
        if words:
            yield f"{verb} the words: {', '.join(sorted(words))}"[:500]


def without_code(text: str, rules: ServerRules) -> str:
    """For the log, which must not hold the join code even if a manager announces it."""
    if not rules.join_code:
        return text
    return re.sub(re.escape(rules.join_code), "(the join code)", text, flags=re.IGNORECASE)


def changed_blocklist(words: frozenset[str], request: ChangeBlocklist) -> frozenset[str]:
    adding, removing = set(map(_folded, request.add)), set(map(_folded, request.remove))
    for word in adding:
        if len(word) > _LONGEST_WORD or not _WORD.fullmatch(word):
            raise Refusal(Code.BAD_REQUEST, f"“{printable(word)}” is not a single word.")
    for word in removing - words:
        raise Refusal(Code.NOT_FOUND, f"No manager has blocked “{printable(word)}”.")
    changed = (words | adding) - removing
    if len(changed) > MOST_BLOCKED_WORDS:
        raise Refusal(Code.BAD_REQUEST, f"At most {MOST_BLOCKED_WORDS:,} words can be blocked.")
    return changed


def blocked_names(names: Iterable[str], words: frozenset[str]) -> list[str]:
    return [name for name in names if contains_blocked(name, words)]


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_MADE_CODE_LENGTH))


def _checked_code(typed: str) -> str:
    code = tidy_name(printable(typed)) or _new_code()
    if len(code) not in _CODE_LENGTHS:
        raise Refusal(
            Code.BAD_REQUEST,
            f"A join code has {_CODE_LENGTHS[0]} to {_CODE_LENGTHS[-1]} characters.",
        )
    return code


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip().lower()
