import pytest

from store import accounts, files, groups
from store.accounts import Name


@pytest.fixture
def school(tmp_path):
    with files.opened(tmp_path / "parlour.db") as connection:
        for name in ("ann", "bo", "cy"):
            accounts.create(connection, Name(name, name, name), "player")
        groups.add(connection, groups.ensure(connection, "8A"), [1, 2])
        groups.add(connection, groups.ensure(connection, "Club"), [1, 3])
        yield connection


def groups_of(connection, player):
    names = [group.name for group in groups.directory(connection).of(player)]
    return accounts.get(connection, player).group_name, names


def test_a_player_is_in_several_and_a_move_keeps_their_order(school):
    assert groups_of(school, 1) == ("8A", ["8A", "Club"])
    groups.move(school, groups.ensure(school, "8a"), groups.ensure(school, "9A"), [1])
    assert groups_of(school, 1) == ("9A", ["9A", "Club"])
    assert groups_of(school, 2) == ("8A", ["8A"])
    groups.delete_group(school, groups.ensure(school, "9A"))
    assert groups_of(school, 1) == ("Club", ["Club"])
    assert not groups.rename(school, groups.ensure(school, "Club"), "8a")


def test_an_archived_group_has_leavers_and_gives_up_its_name(school):
    old = groups.ensure(school, "8A")
    groups.change(school, old, archived_at=1_750_000_000)
    assert groups.directory(school).leavers == {2}
    assert [account.number for account in accounts.matching(school, groups.IS_LEAVER)] == [2]
    assert groups.ensure(school, "8A") != old
    assert groups_of(school, 2) == ("8A (2025)", [])
    assert groups_of(school, 1) == ("Club", ["Club"])
