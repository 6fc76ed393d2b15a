"""A damaged file is read or refused with a sentence. Saved games are fuzzed beside their reader."""

import io
import zipfile
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.errors import Refusal
from protocol.text import printable
from server.classes.rosters.reader import read_roster
from server.files.reading import read_document, read_tables
from server.games.hangman.pictures.images import normalise_picture
from server.games.hangman.words.book import pack, unpack
from server.games.hangman.words.reader import read_word_file
from server.games.sudoku.puzzles.files import check_entry, read_pasted, read_puzzle_file
from tests.support.managing import png
from tests.support.sudoku import NEARLY_DONE
from tests.support.word_files import STORY, epub
from tests.support.workbooks import ods, word_document, workbook, xls

EXAMPLES = 40
# Each of these takes a process, or is slow to open.
FEWER_EXAMPLES = dict.fromkeys(("workbook", "xls", "ods", "docx"), 12)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
AWKWARD = [
    *"\0\r\n\t\x1b\"',;|<>&#.-0 ٣²İ\u0301\ufeff\u2028",
    *["\n\n", "1e999", "nan", "9" * 5000, "<![", "</p>", "&#xD800;", "=A1", "sep=", "_xD800_"],
]
WORD_LIST = 'word,clue\nlion,"A big cat, with a mane"\ncafé,Where coffee is served\nzebra,\n'
PUZZLES = "\n".join(["# Two", NEARLY_DONE, "", *(NEARLY_DONE[at:][:9] for at in range(0, 81, 9))])
ROSTER = "number,name,group,easy,medium,hard\n1,Ada,7b,10,20,30\n2,Zoë,7b,0,,5\n"
EXPORT = (
    "Class list\nStudent ID;Last name;First name;Groups;Role\nS1;King;Ada;7B, Go;student\n"
    "007;Reed;Jo;;teacher\nTotal: 2\n\nName;Join time\nAda King;9:00\n"
)
PAGE = '<!-- a --><html><h1>A</h1><p class="b">It &amp; <a href="c">rained</a><table><tr><td>d<td>e'


def spliced(data, edits):
    for place, cut, insert in edits:
        at = place % (len(data) + 1)
        data = data[:at] + insert + data[at + cut :]
    return data


def damaged(data):
    insert = st.binary(max_size=4) | st.sampled_from(AWKWARD).map(str.encode)
    edit = st.tuples(st.integers(0, len(data)), st.integers(0, 8), insert)
    return st.lists(edit, min_size=1, max_size=4).map(lambda edits: spliced(data, edits))


def mistyped(text):
    edit = st.tuples(st.integers(0, len(text)), st.integers(0, 8), st.sampled_from(AWKWARD))
    return st.lists(edit, min_size=1, max_size=6).map(lambda edits: spliced(text, edits))


def damaged_text(text):
    saved = st.builds(str.encode, mistyped(text), st.sampled_from(ENCODINGS), st.just("replace"))
    return saved | st.one_of(damaged(text.encode(encoding)) for encoding in ("utf-8", "utf-16"))


@st.composite
def damaged_inside(draw, data):
    """A sound zip archive, one of whose members is not."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(output, "w") as target:
        victim = draw(st.sampled_from(source.namelist()))
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, draw(damaged(content)) if name == victim else content)
    return output.getvalue()


def roster_rows():
    for line in ROSTER.splitlines():
        yield [int(cell) if cell.isdigit() else cell for cell in line.split(",")]


@contextmanager
def or_refused():
    try:
        yield
    except Refusal as refusal:
        assert refusal.code in ("bad_file", "bad_request")
        assert all(line.isprintable() for line in refusal.message.split("\n"))
        assert 0 < len(refusal.message) < 2000


def read_book(data):
    book = read_word_file(data)
    assert book.words and all(word.isprintable() for word in book.words)
    assert unpack(pack(book)).words == book.words


def read_puzzles(data):
    for check in map(check_entry, read_puzzle_file(data)):
        if check.verdict == "ok":
            pairs = zip(check.grid, check.solution, strict=True)
            assert all(given in (".", digit) for given, digit in pairs)
        else:
            assert check.reason.isprintable()


def read_paste(text):
    grid = read_pasted(text)
    assert len(grid) == 81 and set(grid) <= set(".123456789")


def read_people(data):
    people = read_roster(data).people
    assert len({person.place.key for person in people}) == len(people)
    assert all(printable(person.name.shown) == person.name.shown for person in people)
    assert all(abs(score) < 2**53 for person in people for score in person.scores.values())


def read_any(data):
    document = read_document(data)
    assert "\r" not in document.text or document.format != "text"
    document.text.encode()


def read_cells(data):
    for sheet in read_tables(data).sheets:
        numbers = [line.number for line in sheet.lines]
        assert numbers == sorted(set(numbers)) and all(any(line.cells) for line in sheet.lines)


def read_picture(data):
    assert normalise_picture(data).startswith(b"\x89PNG")


def damaged_archive(data):
    return damaged(data) | damaged_inside(data)


BOOK = epub({"one.xhtml": "".join(f"<p>{line}</p>" for line in STORY.splitlines())})
READERS = {
    "text": (read_book, damaged_text(STORY)),
    "word list": (read_book, damaged_text(WORD_LIST)),
    "epub": (read_book, damaged_archive(BOOK)),
    "puzzles": (read_puzzles, damaged_text(PUZZLES)),
    "paste": (read_paste, mistyped(NEARLY_DONE)),
    "roster": (read_people, damaged_text(ROSTER)),
    "workbook": (read_people, damaged_archive(workbook(*roster_rows()))),
    "export": (read_people, damaged_text(EXPORT)),
    "bare list": (read_people, damaged_text("Class 7B\nKing, Ada\n- Bo Chen\nMr Reed\n2 pupils\n")),
    "xls": (read_cells, damaged(xls(*roster_rows())[:1900]).map(lambda x: x.ljust(5632, b"\0"))),
    "ods": (read_cells, damaged_archive(ods(*roster_rows()))),
    "web page": (read_any, damaged_text(PAGE)),
    "docx": (read_any, damaged_archive(word_document("It rained.", list(roster_rows())))),
    "picture": (read_picture, damaged(png())),
}


@pytest.mark.parametrize("kind", READERS)
def test_a_damaged_file_is_read_or_refused(kind):
    read, files = READERS[kind]

    @settings(max_examples=FEWER_EXAMPLES.get(kind, EXAMPLES))
    @given(files)
    def fuzz(data):
        with or_refused():
            read(data)

    fuzz()
