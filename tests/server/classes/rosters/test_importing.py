"""Importing one list after another, through the wire."""

import secrets

import pytest

from tests.support.managing import send


@pytest.fixture
async def boss(server):
    return await server.manager()


async def imported(boss, text, encoding="utf-8", **options):
    """The reply, and the names that were given slips."""
    key = secrets.token_hex(16)
    sent = await send(boss, text.encode(encoding))
    done = await boss.ask("import_players", upload=sent, key=key, **options)
    slips = (await boss.ask("list_slips", key=key))["slips"]
    return done, {slip["name"]: slip for slip in slips}


def counts(done):
    return done["added"], done["changed"], done["unchanged"]


async def test_the_schools_id_finds_a_pupil_under_any_name(boss):
    await imported(boss, "Student ID,Name\nS1,Ada King\n0042,Bo Chen\n")
    again = "Student ID,Name\ns1,Ada Lovelace\n0042,Robert Tan\nS3,Ada King\n"
    done, slips = await imported(boss, again)
    assert (counts(done), list(slips)) == ((1, 0, 2), ["Ada King 2"])
    assert "Ada Lovelace is here as Ada King, and keeps that name." in done["notes"]


async def test_namesakes_are_all_imported_and_found_again_in_any_order(boss):
    rows = ["1,Sam Lee,7A", "2,Sam Lee,7A", "3,Sam Lee,7B", ",Jo,7A", ",Jo,7A"]
    done, slips = await imported(boss, "\n".join(["Number,Name,Class", *rows]))
    assert set(slips) == {"Sam Lee", "Sam Lee 2", "Sam Lee (7B)", "Jo", "Jo 2"}
    assert "There is another Jo, so this one is Jo 2." in done["notes"][-1]
    done, _ = await imported(boss, "\n".join(["Number,Name,Class", *reversed(rows)]))
    assert counts(done) == (0, 0, 5)


async def test_a_name_in_another_group_is_a_clubs_member_or_a_new_classs_namesake(boss):
    await imported(boss, "Ada\nBo\n", group="8A")
    done, _ = await imported(boss, "Ada\n", group="Chess")
    assert done["notes"] == ["Ada joins Chess, and stays in 8A."]
    _, slips = await imported(boss, "Bo\nCy\nDi\n", group="7B")
    assert set(slips) == {"Bo (7B)", "Cy", "Di"}
    reading = {"choices": {"namesakes": "different"}}
    _, slips = await imported(boss, "Ada\n", group="Go", reading=reading)
    assert set(slips) == {"Ada (Go)"}


async def test_a_list_that_was_read_in_another_way_before_changes_nothing(boss):
    """Release 1.0.0 took every such file for Western, and dropped an id's leading zeros."""
    await imported(boss, 'Number,Name,Class\n42,Håkon Sørlie,Blå\n43,"King, Ada",Blå\n')
    text = 'Student ID,Name,Class\n0042,Håkon Sørlie,Blå\n0043,"King, Ada",Blå\n'
    reading = {"encoding": "windows-1250", "choices": {"names": "turned"}}
    done, _ = await imported(boss, text, "cp1252", reading=reading)
    assert counts(done) == (0, 0, 2)


async def test_a_preview_lists_every_row_and_a_blocked_name_can_be_let_through(boss):
    await boss.ask("change_blocklist", add=["zork"])
    sent = await send(boss, b"Name,Easy\nAda,5\nBo Zork,1\nTotal,6\n")
    assert await boss.refused("import_players", upload=sent) == "bad_file"
    planned = await boss.ask("import_players", upload=sent, skip_bad_rows=True)
    assert planned["problems"] == ['Line 3: "Bo Zork": That name is not allowed here.']
    rows = (await boss.ask("list_preview_rows", upload=sent, left_out=True))["rows"]
    assert [(row["line"], row["allowable"]) for row in rows] == [(3, True), (4, True)]
    await boss.ask("import_players", upload=sent, reading={"allowed": ["3"]})
    rows = (await boss.ask("list_preview_rows", upload=sent))["rows"]
    assert [row["cells"][0] for row in rows] == ["Ada", "Bo Zork"]


@pytest.mark.parametrize("text", ["Name,Group\n", "12,5\n13,6\n"])
async def test_a_list_of_nobody_is_refused(boss, text):
    sent = await send(boss, text.encode())
    assert await boss.refused("import_players", upload=sent) == "bad_file"
