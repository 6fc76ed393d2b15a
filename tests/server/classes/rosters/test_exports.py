"""Lists as schools' programs export them. The layouts are from memory, and the people invented."""

import json

import pytest

from server.classes.rosters.reader import read_roster
from tests.support.workbooks import ods, word_document, workbook, xls

ADA, BO = "Ada King", "Bo Chen"
PLAIN = [(ADA, None, None, None), (BO, None, None, None)]
IN_7B = [(ADA, None, None, "7B"), (BO, None, None, "7B")]
ROWS = [["Name", "Class"], [ADA, "7B"], [BO, "7B"]]
TEAMS = """1. Summary
Meeting title\tMaths
Start time\t1/9/26, 9:00:00 AM

2. Participants
Name\tFirst Join\tLast Leave\tEmail\tParticipant ID (UPN)\tRole
Jo Reed\t1/9/26, 9:00\t1/9/26, 9:50\tjr@s.x\tjr@s.x\tOrganizer
Ada King\t1/9/26, 9:01\t1/9/26, 9:50\tak@s.x\tak@s.x\tPresenter
Bo Chen\t1/9/26, 9:02\t1/9/26, 9:50\t\t\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tEmail\tRole
Ada King\t1/9/26, 9:01\t1/9/26, 9:10\tak@s.x\tPresenter
Ada King\t1/9/26, 9:12\t1/9/26, 9:50\tak@s.x\tPresenter
Bo Chen\t1/9/26, 9:02\t1/9/26, 9:50\t\tAttendee

4. Meeting Engagement
Name\tEngagement Type\tTime
Bo Chen\tRaised hand\t1/9/26, 9:20
Jo Reed\tUnmuted\t1/9/26, 9:21
"""

# Each: the file, the people as (name, number, id, group), and the lines that are left out.
EXPORTS = {
    "Classroom's marks": (
        "Last Name,First Name,Email Address,Overall Grade,Essay\nDate,,,,3 Sep 2026\n"
        "Points,,,,20\nClass average,,,71%,14\nKing,Ada,ak@s.x,80%,16\nChen,Bo,bc@s.x,,\n",
        PLAIN,
        [2, 3, 4],
    ),
    "Classroom's people, pasted": (
        "Teachers\nJo Reed\nStudents\n2 students\nAda King\nBo Chen\n",
        PLAIN,
        [1, 2, 3, 4],
    ),
    "Workspace": (
        "First Name [Required],Last Name [Required],Email Address [Required],Password [Required],"
        "Org Unit Path [Required],Status [READ ONLY]\nAda,King,a@s.x,****,/Students/Y7,Active\n"
        "Jo,Reed,j@s.x,****,/Staff,Active\nBo,Chen,b@s.x,****,/,Active\n"
        "Cy,Gone,c@s.x,****,/Students/Y7,Suspended\n",
        PLAIN,
        [3, 5],
    ),
    "Google Groups": (
        "Group Email [Required],Member Email,Member Name,Member Role,Member Type\n"
        "7b@s.x,j@s.x,Jo Reed,OWNER,USER\n7b@s.x,a@s.x,Ada King,MEMBER,USER\n"
        "7b@s.x,b@s.x,Bo Chen,MEMBER,USER\n",
        PLAIN,
        [2],
    ),
    "Moodle's marks": (
        '"First name",Surname,"ID number",Institution,Department,'
        '"Email address","Course total (Real)"\n'
        "Ada,King,0042,,,a@s.x,7.00\nBo,Chen,,,,b@s.x,-\n",
        [(ADA, None, "0042", None), (BO, None, None, None)],
        [],
    ),
    "Moodle's participants": (
        'First name,Last name,Email address,Roles,Groups\nAda,King,a@s.x,Student,"7B, Chess"\n'
        "Jo,Reed,j@s.x,Non-editing teacher,7B\nBo,Chen,b@s.x,Student,No groups\n",
        [(ADA, None, None, "7B Chess"), (BO, None, None, None)],
        [3],
    ),
    "Moodle's upload": (
        "username,firstname,lastname,email,course1,role1,group1\n"
        "aking,Ada,King,a@s.x,M,student,7B\n"
        "jr,Jo,Reed,j@s.x,M,editingteacher,\nbchen,Bo,Chen,b@s.x,M,student,7B\n",
        IN_7B,
        [3],
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (5)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00\n"
        '"King, Ada",5201,A17,aking,7B,9\n"Chen, Bo",5202,,bchen,7B,\n'
        '"Student, Test",5299,,0f3a,7B,\n',
        [("King, Ada", 5201, "A17", "7B"), ("Chen, Bo", 5202, None, "7B")],
        [2, 3, 6],
    ),
    "PowerSchool": (
        "Student_Number\tLastFirst\tFirst_Name\tLast_Name\tGrade_Level\tHome_Room\r"
        "100231\tKing, Ada\tAda\tKing\t7\t7B\r100232\tChen, Bo\tBo\tChen\t7\t7B\r",
        [(ADA, 100231, "100231", "7B"), (BO, 100232, "100232", "7B")],
        [],
    ),
    "SIMS": (
        "Class List: 7B\n"
        'Teacher: Mrs J Reed\n\nName,Gender,Reg,Adno,UPN\n"King, Ada",F,7B,004512,A1B\n'
        '"Chen, Bo",M,7B,004513,A2B\nMales: 1,Females: 1,Total: 2,,\nPage 1 of 1\n',
        [("King, Ada", None, "004512", "7B"), ("Chen, Bo", None, "004513", "7B")],
        [1, 2, 7, 8],
    ),
    "SIMS with legal names": (
        "Legal Surname,Legal Forename,Preferred Forename,Reg Group\n"
        "King,Adaeze,Ada,7B\nChen,Bo,Bo,7B\n",
        IN_7B,
        [],
    ),
    "Untis": (
        "name\tlongName\tforeName\tklasse.name\texternKey\n"
        "KingAda\tKing\tAda\t7B\t\nChenBo\tChen\tBo\t7B\t\n",
        IN_7B,
        [],
    ),
    "Untis in German": (
        "Kurzname;Langname;Vorname;Klasse\nKingAda;King;Ada;7B\nChenBo;Chen;Bo;7B\nAnzahl: 2;;;\n",
        IN_7B,
        [4],
    ),
    "Teams": (TEAMS.encode("utf-16"), PLAIN, [1, 2, 3, 5, 7, 11, 13, 14, 15, 17, 19, 20]),
    "Teams before 2021": (
        "Full Name\tUser Action\tTimestamp\nAda King\tJoined\t9:01\nAda King\tLeft\t9:05\n"
        "Bo Chen\tJoined\t9:06\n",
        PLAIN,
        [3],
    ),
    "OneRoster": (
        "sourcedId,status,role,username,givenName,familyName,middleName,identifier\n"
        "a-1,active,student,ak,Ada,King,May,9\nt-1,active,aide,jr,Jo,Reed,,\n"
        "g-1,active,parent,mk,Mo,King,,\nb-2,active,student,bc,Bo,Chen,,\n"
        "c-3,tobedeleted,student,cg,Cy,Gone,,\n",
        [(ADA, None, "a-1", None), (BO, None, "b-2", None)],
        [3, 4, 6],
    ),
    "a bare list": ("Class 7B\n\n- Ada King\n- Bo Chen\nMrs Reed\n2 pupils\n", PLAIN, [1, 5, 6]),
    "names on one line": ("Ada King, Bo Chen, Cy Li", [*PLAIN, ("Cy Li", None, None, None)], []),
    "surnames first": (
        "King, Ada\nChen, Bo\n",
        [("King, Ada", None, None, None), ("Chen, Bo", None, None, None)],
        [],
    ),
    "no headings": ("Ada,King,a@s.x,7B\nBo,Chen,b@s.x,7B\n", IN_7B, []),
    "headings not known": ("Enw;Dosbarth\nAda King;7B\nBo Chen;7B\n", IN_7B, [1]),
    "one heading not known": ("Number,Enw,Class\n,Ada King,7B\n,Bo Chen,7B\n", IN_7B, []),
    "no column of names": ("Number,Class,Easy\n1,7B,5\n2,7B,6\n", [], [2, 3]),
    "ids that Excel rounded": ("Student ID,Name\n1.2E+12,Ada King\n1.2E+12,Bo Chen\n", PLAIN, []),
    "a preferred name beside the whole": ("Name,Rufname\nAda King,Adie\nBo Chen,Bo\n", PLAIN, []),
    "a lone heading": ("Player,Town\nAda King,Leeds\nBo Chen,York\n", PLAIN, []),
    "a summary below": (
        "Name,Class,Essay\nAda King,7B,9\nBo Chen,7B,7\n\nTask,Average\nEssay,8\n",
        IN_7B,
        [5, 6],
    ),
    "a Dutch name in three": (
        "Achternaam;Tussenvoegsel;Roepnaam\nBerg;van den;Ada\n",
        [("Ada van den Berg", None, None, None)],
        [],
    ),
    "Excel's XML, from a SIMS report": (
        '<?xml version="1.0"?><Workbook xmlns:ss="x"><DocumentProperties><Author>Jo Reed</Author>'
        "</DocumentProperties><Worksheet><Table><Row>"
        + "".join(f"<Cell><Data>{cell}</Data></Cell>" for cell in ("Name", "House", "Reg"))
        + '</Row><Row><Cell><Data>Ada King</Data></Cell><Cell ss:Index="3"><Data>7B</Data></Cell>'
        "</Row><Row><Cell><Data>Bo Chen</Data></Cell><Cell/><Cell><Data>7B</Data></Cell></Row>",
        IN_7B,
        [],
    ),
    "xls": (xls(*ROWS), IN_7B, []),
    "ods": (ods(*ROWS), IN_7B, []),
    "xlsx": (workbook(Notes=[["Ring the office"]], List=ROWS), IN_7B, [1]),
    "a table in Word": (word_document(("Our class", "Title"), ROWS), IN_7B, []),
    "a web page named .xls": (
        "<html><table>"
        + "".join(f"<tr><td><p>{name}</p></td><td>{group}</td></tr>" for name, group in ROWS),
        IN_7B,
        [],
    ),
}


@pytest.mark.parametrize("program", EXPORTS)
def test_an_export_gives_its_pupils_and_lists_the_rest(program):
    data, people, left_out = EXPORTS[program]
    roster = read_roster(data.encode() if isinstance(data, str) else data)
    found = [
        (p.name.shown, p.number, p.school_id, " ".join(p.groups) or None) for p in roster.people
    ]
    assert found == people
    assert [row.place.line for row in roster.left_out] == left_out
    assert not any(row.is_bad for row in roster.left_out)


def test_the_corpus_of_class_lists(corpus):
    folder = corpus / "files"
    if not (folder / "expected.json").is_file():
        pytest.skip("the corpus has no files/expected.json")
    cases = json.loads((folder / "expected.json").read_text("utf-8"))
    expected = {
        name: case["expected"] for name, case in cases.items() if name.startswith("rosters/")
    }
    rosters = {name: read_roster((folder / name).read_bytes()) for name in expected}
    assert expected and expected == {
        name: [[p.name.shown, p.number, next(iter(p.groups), None)] for p in roster.people]
        for name, roster in rosters.items()
    }
    assert not any(row.is_bad for roster in rosters.values() for row in roster.left_out)
