import pytest

from protocol.errors import Refusal
from protocol.previews import Reading
from server.classes.rosters.reader import read_roster
from tests.support.workbooks import workbook

HEADER = ["Number", "Name", "Group", "Easy", "Medium", "Hard"]
ROWS = [[7, "Zoë Müller", "7B", 120, 40, 0], [12, "Lovelace, Ada", "7B", 1500, 0, 9]]
CLEAN = (
    'Number,Name,Group,Easy,Medium,Hard\n7,Zoë Müller,7B,120,40,0\n12,"Lovelace, Ada",7B,1500,0,9\n'
)


def rows_of(data, **options):
    roster = read_roster(data.encode() if isinstance(data, str) else data, **options)
    assert not any(row.is_bad for row in roster.left_out)
    return [
        [p.number, p.name.shown, next(iter(p.groups), None), *p.scores.values()]
        for p in roster.people
    ]


def joined(delimiter, rows=(HEADER, *ROWS)):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


AS_SAVED = {
    "clean": CLEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": joined("\t").encode("utf-16"),
    "Windows-1252 with semicolons": joined(";").replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "headings in capitals": joined(";", [[f" {each.upper()} " for each in HEADER], *ROWS]),
    "columns in another order": joined("\t", [row[::-1] for row in (HEADER, *ROWS)]),
    "a title": f"Players,,,,,\nAutumn term\n\n{CLEAN}",
    "blank rows": CLEAN.replace("\n", "\n,,,,,\n\n"),
    "a total at the foot": f"{CLEAN}Total,,,1620,40,9\n",
    "figures under the numbers too": f"{CLEAN}19,Total,,1620,40,9\n2,Count,2,2,2,2\n",
    "thousands and decimals": CLEAN.replace("1500", '"1,500"').replace("120", "120.0"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "Excel's line that names the delimiter": "sep=;\n" + joined(";"),
    "a workbook": workbook(["Class 7B"], [], HEADER, *ROWS),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_list_reads_the_same_however_it_was_saved(form):
    assert rows_of(AS_SAVED[form]) == ROWS


def test_only_the_names_are_needed():
    assert rows_of("Name\nLovelace, Ada\nBo\n", group="7B") == [
        [None, "Lovelace, Ada", "7B"],
        [None, "Bo", "7B"],
    ]
    assert rows_of("Surname,First name\nLovelace,Ada\n") == [[None, "Ada Lovelace", None]]


def test_a_line_without_scores_is_a_manager_only_in_an_accounts_file():
    lines = b"1 Ms Reed\n2 Ada Lovelace 10 20 30\n"
    assert rows_of(lines) == [[1, "Ms Reed", None], [2, "Ada Lovelace", None, 10, 20, 30]]
    assert [person.manager for person in read_roster(lines).people] == [False, False]
    assert [person.manager for person in read_roster(lines, True).people] == [True, False]
    assert not read_roster(b"number,name\n1,Ada\n", True).people[0].manager


def test_an_id_with_letters_or_leading_zeros_is_kept_as_text():
    people = read_roster(b"Student ID,Name\nS12,Ada\n0070,Bo\n70,Cy\n").people
    assert [(p.number, p.school_id) for p in people] == [(None, "S12"), (None, "0070"), (70, "70")]
    assert rows_of("Number,Name\n007,Ada\n") == [[7, "Ada", None]]


def test_a_name_of_forty_characters_is_taken():
    name = "Maximiliana Konstantinopoulou-Vanderbilt"
    assert rows_of(f"Name\n{name}\n") == [[None, name, None]] and len(name) == 40
    assert "at most 40" in read_roster(f"Name\n{name}a\n".encode()).left_out[0].reason


def test_a_second_row_of_one_person_only_adds_a_group():
    roster = read_roster(b"Student ID,Name,Class\nS1,Ada,7B\nS1,Ada,Chess\n")
    assert [person.groups for person in roster.people] == [["7B", "Chess"]]
    assert roster.left_out[0].reason == "The same person is on line 2."


def test_every_guess_can_be_overruled():
    data = 'Name,Pupil,Set,Role\nx1,"Дуб, Ян",7B,\nx2,Bo,7B,\nx3,Jo,7B,teacher\n'.encode("cp866")
    choices = {"column 2": "name", "column 3": "group", "names": "turned"}
    reading = Reading(encoding="cp866", choices=choices, unticked=["3"], allowed=["4"])
    assert rows_of(data, reading=reading) == [[None, "Ян Дуб", "7B"], [None, "Jo", "7B"]]
    shown = {choice.name: choice.value for choice in read_roster(data, reading=reading).choices}
    assert shown == {**choices, "column 1": "skip", "column 4": "role"}
    for wrong, complaint in (({"column 9": "name"}, "no column 9"), ({"column 1": "x"}, "Choose")):
        with pytest.raises(Refusal, match=complaint):
            read_roster(data, reading=Reading(choices=wrong))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"Name,Easy\nAda,1\nBo,lots\n", 'Line 3: Bo\'s easy score is "lots"'),
        (b"Name,Easy\nAda,1\n,5\n", "Line 3: There is no name."),
        (b"Number,Name\n1,Ada\n1,Bo\n", "Line 3: Number 1 is also on line 2."),
        (b"Student ID,Name\nS1,Ada\nS1,Bo\n", "Line 3: Its id is also on line 2."),
        (b"Name,Group\nLovelace, Ada,7B\n", "Line 2: It has more cells than the header."),
        (b"Name,Class,Name\nAda,7B,Bo\n", 'Line 1: Column 3, "Name", means the same as another.'),
        (b"1 Ada 10 20\n", 'Line 1: "Ada" needs three scores or none, not 2.'),
        (workbook(["Name", "Hard"], ["Ada", -1]), "Row 2: Ada's hard score"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_named(data, complaint):
    [row] = [row for row in read_roster(data).left_out if row.is_bad]
    assert f"{row.place.words}: {row.reason}".startswith(complaint)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b'Name,Group\n"Ada,7B\nBo,7B\n', "Line 2 opens a quote"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(data, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_roster(data)
