"""Which of a list's people have accounts already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from protocol.text import name_key
from server.classes.rosters.people import Person, is_place_in_list, turned
from server.classes.rosters.reader import Roster
from server.files.previews import chosen
from server.sessions.session import MANAGER
from store.groups import Directory, key_of
from store.rosters import Known

NAMESAKES = {
    "guess": "As the note on each row says",
    "same": "The same person",
    "different": "Someone else",
}
# The encodings in which release 1.0.0 read almost every list that was not Unicode.
_FORMER_ENCODINGS = ("windows-1252", "windows-1251")
_MOST_COMPARED = 50

# How sure it is that a row and an account of one name are one person, the surest first.
_NUMBERED_ALIKE, _IN_THE_GROUP, _UNOPPOSED, _IN_ANOTHER_GROUP, _NUMBERED_APART = range(5)


class Matches(NamedTuple):
    """By a person's index: their account, and one of their name that has another number."""

    accounts: dict[int, Known]
    doubtful: dict[int, Known]


def spellings(text: str, encoding: str | None) -> set[str]:
    """The keys under which an earlier import of the same file may have stored this text."""
    forms = {text, turned(text)}
    if encoding and not encoding.startswith("utf") and not text.isascii():
        for former in _FORMER_ENCODINGS:
            with suppress(UnicodeError):
                forms.add(text.encode(encoding).decode(former))
    return set(map(name_key, forms))


def is_in(groups: Directory, known: Known, group: str, encoding: str | None) -> bool:
    theirs = {name_key(each.name) for each in groups.of(known.number)}
    return not theirs.isdisjoint({key_of(group), *spellings(group, encoding)})


def match(roster: Roster, everyone: Sequence[Known], groups: Directory) -> Matches:
    """No account is given to two rows."""
    namesakes = chosen(roster.reading, "namesakes", NAMESAKES)
    matches = Matches({}, {})
    claimed: set[int] = set()

    def claim(at: int, known: Known) -> None:
        if at not in matches.accounts and known.number not in claimed:
            matches.accounts[at] = known
            claimed.add(known.number)

    by_id = {k.school_id.casefold(): k for k in everyone if k.school_id and k.role != MANAGER}
    for at, person in enumerate(roster.people):
        known = by_id.get((person.school_id or "").casefold())
        if known and _id_settles(person, known):
            claim(at, known)
    pairs = sorted(_pairs(roster, everyone, groups), key=lambda pair: pair[:3])
    least_sure = _NUMBERED_APART if namesakes == "same" else _IN_ANOTHER_GROUP
    if namesakes == "different" or (namesakes != "same" and _is_new_class(roster, pairs)):
        least_sure = _UNOPPOSED
    for sureness, _, at, known in pairs:
        is_free = at not in matches.accounts and known.number not in claimed
        if is_free and sureness >= _IN_ANOTHER_GROUP:
            matches.doubtful.setdefault(at, known)
        if sureness <= least_sure:
            claim(at, known)
    return matches


def _is_new_class(roster: Roster, pairs: Sequence[tuple[int, bool, int, Known]]) -> bool:
    """A club's list, or next year's, is mostly of people who are here. A new class's is not."""
    named = {group for person in roster.people for group in person.groups}
    are_classes = all(any(map(str.isdecimal, group)) for group in named)
    return are_classes and len({at for _, _, at, _ in pairs}) * 2 < len(roster.people)


def _id_settles(person: Person, known: Known) -> bool:
    """Plain digits may come from another system's list, so the names must then be alike too."""
    school_id = person.school_id or ""
    if is_place_in_list(school_id):
        # No class is numbered with three digits, but "007" is too short to be sure of.
        if not (len(school_id) == 3 and school_id.startswith("0")):
            return False
    elif not school_id.isdecimal() or school_id.startswith("0"):
        return True
    words = set(f"{known.key} {known.listed_key}".replace(",", " ").split())
    return not words.isdisjoint(person.name.key.replace(",", " ").split())


def _pairs(
    roster: Roster, everyone: Sequence[Known], groups: Directory
) -> Iterator[tuple[int, bool, int, Known]]:
    """Each row with each account of its name: how sure, whether renamed, the row, the account."""
    by_key: dict[str, list[Known]] = defaultdict(list)
    for known in everyone:
        for key in {known.key, name_key(turned(known.name)), known.listed_key or known.key}:
            by_key[key].append(known)
    seen: dict[str, int] = defaultdict(int)
    for at, person in enumerate(roster.people):
        # With very many of one name, each is compared with those at the same place among them.
        start = max(0, seen[person.name.key] - _MOST_COMPARED // 2)
        seen[person.name.key] += 1
        for key in sorted(spellings(person.name.shown, roster.encoding)):
            for known in by_key.get(key, [])[start : start + _MOST_COMPARED]:
                sureness = _sureness(person, known, groups, roster.encoding)
                is_renamed = known.key != key and known.listed_key == key
                yield sureness, is_renamed, at, known


def _sureness(person: Person, known: Known, groups: Directory, encoding: str | None) -> int:
    ids = (person.school_id or "").casefold(), (known.school_id or "").casefold()
    if all(ids) and ids[0].lstrip("0") != ids[1].lstrip("0"):
        return _NUMBERED_APART
    number = person.number
    if number is None and ids[0].isdecimal() and len(ids[0]) < 20:
        # Release 1.0.0 dropped an id's leading zeros.
        number = int(ids[0]) if int(ids[0]) == known.listed_number else None
    if number is not None and number in (known.number, known.listed_number):
        return _NUMBERED_ALIKE
    if number is not None and known.listed_number is not None:
        return _NUMBERED_APART
    if any(is_in(groups, known, group, encoding) for group in person.groups):
        return _IN_THE_GROUP
    if known.number in groups.leavers and person.groups:
        return _NUMBERED_APART
    return _IN_ANOTHER_GROUP if person.groups and groups.of(known.number) else _UNOPPOSED
