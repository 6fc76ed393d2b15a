import json
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.errors import Refusal
from protocol.previews import Reading
from server.files.decoding import MAX_FILE_BYTES
from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.words.book import pack, unpack
from server.games.hangman.words.reader import examine, read_word_file
from server.games.hangman.words.tips import GAP, with_gaps
from tests.support.word_files import STORY, epub, phrases_of, words_of

HEADER = (
    "The Project Gutenberg EBook of Tales\n\nAnybody may copy this volume for a small refund.\n\n"
)
START = "*** START OF THE PROJECT GUTENBERG EBOOK TALES ***\n\n"
END = "\n*** END OF THE PROJECT GUTENBERG EBOOK TALES ***\n\n"
LICENCE = "The foundation disclaims every warranty and all liability for damages.\n\n"
SMALL_PRINT = (
    f"***START**THE SMALL PRINT!**START***\n{LICENCE}*END*THE SMALL PRINT! FOR ETEXTS*END*\n\n"
)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + START + "Produced by a team of careful volunteers.\n\n" + STORY + END + LICENCE,
        HEADER + "***START OF THIS PROJECT GUTENBERG EBOOK TALES OF\nlong ago***\n" + STORY,
        HEADER + SMALL_PRINT + STORY,
        STORY + END + LICENCE,
        STORY + "\nEnd of Project Gutenberg's Tales\n\n" + SMALL_PRINT,
        STORY + "\n" + SMALL_PRINT,
        END + STORY + "\n" + START,
        STORY + "\n" + START,
        (HEADER + START + STORY + END + LICENCE) * 2,
    ],
    ids=["usual", "no-end", "old", "no-start", "old-end", "print-last", "swapped", "late", "twice"],
)
def test_gutenbergs_header_and_licence_go_and_the_book_stays(text):
    assert words_of(text) == words_of(STORY)


def test_an_epub_gives_the_words_of_its_text():
    pages = {f"{n}.html": f"<p>{line}</p>" for n, line in enumerate(STORY.splitlines())}
    assert read_word_file(epub(pages)).words == words_of(STORY)


def test_a_book_says_why_words_are_left_out_and_lets_them_through():
    data = (STORY + "Then Marigold called the old fisherman a bastard for it.").encode()
    reasons = {item.key: item.reason for item in examine(data).findings.left_out}
    assert (reasons["marigold"], reasons["bastard"]) == ("it is a name", "it is blocked")
    assert read_word_file(data, Reading(allowed=["bastard"])).words["fisherman"]


def test_a_turkish_book_keeps_its_two_is():
    text = "Irmak boyunca uzun süre yürüdük ve yorulduk. Sonra o ırmak bir göle döküldü ve durdu."
    book = read_word_file(text.encode())
    assert (book.language, len(book.words["ırmak"]), "irmak" in book.words) == ("tr", 2, False)


@pytest.mark.parametrize("kind", ["list", "book"])
@pytest.mark.parametrize("piece", ["_", " ", "\u0301\u0316", "\u0301\u0316\u200d"])
def test_a_long_run_of_anything_is_read_in_linear_time(piece, kind):
    """Were it quadratic, the test would time out."""
    text = f"{STORY}\n{piece * 200_000}\nx{piece * 200_000}x\n\nowl\n"
    with suppress(Refusal):
        assert read_word_file(text.encode(), Reading(choices={"as": kind})).words


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.4", "PDF"),
        (lambda: b"\x7fELF\x02\x01\x01" + bytes(64), "binary"),
        (lambda: b"word,clue\n", "no playable word"),
        (lambda: b"1 2 3 ... a I ?!", "no playable word"),
        (lambda: (HEADER + START + END + LICENCE).encode(), "no playable word"),
        (lambda: epub({"a.html": "<img src='page.png'/>"}), "no playable word"),
        (lambda: "他来了。我们一起去河边散步，看见了一只小鸟。".encode(), "no spaces"),
        (lambda: ("วันนี้อากาศดีมากเราจึงไปเดินเล่นที่สวนสาธารณะ " * 3).encode(), "no spaces"),
        (lambda: b"owl\n" * 500_001, "500,000 words"),
        (lambda: b"shit", '"shit" is left out: it is blocked'),
        (lambda: b"a" * (MAX_FILE_BYTES + 1), "20 MB"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_word_file(make())


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([*"\n\t ,;:.\"'-_—#(İß\u0301", "word", "Lion", "clue", "IV", "7", "_" * 90])
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        book = read_word_file("".join(pieces).encode())
    except Refusal:
        return
    assert all(len(word) > 1 and not re.search(r"^ | $|  |[^\S ]|_", word) for word in book.words)


def test_a_book_survives_the_store():
    book = read_word_file(STORY.encode())
    assert unpack(pack(book)) == book


@pytest.mark.parametrize(
    ("name", "language", "dealt", "never"),
    [
        ("oz.txt", "en", "lion cyclone", "dorothy toto kansas"),
        ("alice-old-header.txt", "en", "rabbit o'clock", "alice dinah donations"),
        ("verwandlung-latin1.txt", "de", "fenster zimmer", "gregor samsa verlag"),
        ("chekhov-anna-ru.txt", "ru", "платье", "аня модест"),
        ("eighty-days.epub", "en", "elephant", "fogg passepartout xxiv"),
    ],
)
def test_real_books(corpus, name, language, dealt, never):
    book = read_word_file((corpus / "books" / name).read_bytes())
    assert book.language == language
    assert set(dealt.split()) <= book.words.keys()
    assert not {*never.split(), "gutenberg", "ebook", "trademark"} & book.words.keys()
    for phrase in phrases_of(book.words):
        assert 30 <= len(phrase) <= 240
        assert not re.search(r"Gutenberg|CHAPTER|\bMrs?\.$", phrase)
    for word, phrases in book.words.items():
        assert 1 <= len(set(phrases)) == len(phrases) <= 5
        pieces = with_gaps(phrases[0], word).split(GAP)
        assert len(pieces) > 1
        assert word not in "\n".join(pieces).lower()


def test_files_as_teachers_have_them(corpus):
    cases = json.loads((corpus / "files/expected.json").read_bytes())
    for name, case in cases.items():
        if not name.startswith(("words/", "books/")):
            continue
        options, expected = case.get("options", []), case["expected"]
        reading = Reading(choices={"language": options[1]} if options else {})
        data = (corpus / "files" / name).read_bytes()
        if "refuse" in expected:
            with pytest.raises(Refusal, match=expected["refuse"]):
                read_word_file(data, reading)
            continue
        words = read_word_file(data, reading).words
        assert sorted(words) == expected.get("words", sorted(words)), name
        assert set(expected.get("must_have", [])) <= words.keys(), name
        assert words.keys().isdisjoint(expected.get("must_not_have", [])), name
        assert not re.search("[<>=]", " ".join([*words, *phrases_of(words)])), name


def check_words(*arguments):
    command = [sys.executable, "-c", "from server.cli import main; main()", "check-words"]
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8")


def test_check_words_prints_json_or_a_report(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("lion: It roars\nborogove\n", encoding="utf-16")
    meanings = [sense.definition for sense in senses_of("lion")]
    assert json.loads(check_words(path, "--json").stdout) == {
        "encoding": "utf-16",
        "language": "en",
        "words": {
            "lion": {"phrases": ["It roars"], "picture": True, "meanings": meanings},
            "borogove": {"phrases": [], "picture": False, "meanings": []},
        },
    }
    assert re.search(r"easy +1 +1 \(100%\) +lion\nmedium +1 +0 \(0%\)", check_words(path).stdout)


def test_check_words_takes_an_encoding_a_language_and_a_kind(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("Işık Irmak", encoding="cp1254")
    options = ["--encoding", "windows-1254", "--language", "tr", "--as", "book", "--json"]
    assert list(json.loads(check_words(path, *options).stdout)["words"]) == ["ırmak", "ışık"]


def test_check_words_fails_in_one_line(tmp_path):
    result = check_words(tmp_path / "missing.txt")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "missing.txt" in result.stderr


@pytest.mark.parametrize(("name", "least"), [("oz.txt", 0.65), ("pride.txt", 0.55)])
def test_most_words_of_a_novel_have_a_picture_and_a_meaning(corpus, name, least):
    words = read_word_file((corpus / "books" / name).read_bytes()).words
    explained = [word for word in words if any(sense.pictures for sense in senses_of(word))]
    assert len(explained) >= least * len(words)
