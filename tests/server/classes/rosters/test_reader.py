import pytest

from protocol.errors import Refusal
from server.classes.rosters.reader import read_roster
from tests.support.workbooks import workbook

HEADER = ["Number", "Name", "Group", "Easy", "Medium", "Hard"]
ROWS = [[7, "Zoë Müller", "7B", 120, 40, 0], [12, "Lovelace, Ada", "7B", 1500, 0, 9]]
CLEAN = (
    'Number,Name,Group,Easy,Medium,Hard\n7,Zoë Müller,7B,120,40,0\n12,"Lovelace, Ada",7B,1500,0,9\n'
)


def rows_of(data, **options):
    people = read_roster(data.encode() if isinstance(data, str) else data, **options).people
    return [[p.number, p.name.shown, p.group, *p.scores.values()] for p in people]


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
    "thousands and decimals": CLEAN.replace("1500", '"1,500"').replace("120", "120.0"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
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


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"Name,Easy\nAda,1\nBo,lots\n", 'Line 3: Bo\'s easy score is "lots"'),
        (b"Name,Easy\nAda,1\n,5\n", "Line 3: There is no name."),
        (b"Name\nAda\nADA\n", "Line 3: ADA needs a surname or an initial"),
        (b"Number,Name\n1,Ada\n1,Bo\n", "Line 3: Number 1 is also on line 2."),
        (b"Name,Group\nLovelace, Ada,7B\n", "Line 2: It has more cells than the header."),
        (b'Name,Group\n"Ada,7B\nBo,7B\n', "Line 2 opens a quote"),
        (b"1 Ada 10 20\n", 'Line 1: "Ada" needs three scores or none, not 2.'),
        (b"Age,Town\nten,Leeds\n", 'No column is headed "Name".'),
        (b"Name,Group\n", "The file lists nobody."),
        (b"PK\x03\x04 cut short", "This is damaged"),
        (workbook(["Name", "Hard"], ["Ada", -1]), "Row 2: Ada's hard score"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_row(data, complaint):
    with pytest.raises(Refusal) as refused:
        read_roster(data)
    assert complaint in refused.value.message
