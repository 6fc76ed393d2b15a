import random

import pytest

from protocol.errors import Refusal
from server.files.decoding import MAX_FILE_BYTES, decode_text, read_limited

WESTERN = ["Jörg", "café\nnaïve", "à la crème", "Straße;Größe", "niño, ¿qué?", "été"]
CYRILLIC = ["Ян", "кот\nёж", "name,level\nМария,easy", "Съешь ещё этих мягких булок. " * 40]


@pytest.mark.parametrize("text", [*WESTERN, *CYRILLIC, "cat", "1"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_a_mark(text, codec):
    assert decode_text(text.encode(codec)) == (text, "utf-16" if "16" in codec else "utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, "latin-1") for text in WESTERN]
    + [(text, "windows-1251") for text in CYRILLIC]
    + [("“It’s here” — œuf", "windows-1252"), ("don’t", "windows-1252")],
)
def test_short_eight_bit_files_are_told_apart(text, encoding):
    assert decode_text(text.encode(encoding)) == (text, encoding)


def test_a_longer_file_in_another_code_page_is_detected():
    text = "Утром старый рыбак вышел на берег и долго смотрел на тихое море. " * 12
    assert decode_text(text.encode("koi8-r")).text == text


def test_one_windows_byte_does_not_spoil_a_utf8_file():
    assert decode_text("été à Noël, ".encode() + b"caf\xe9") == ("été à Noël, café", "utf-8")


def test_line_ends_are_normalised():
    assert decode_text(b"a\r\nb\rc\nd\r\r\ne\x1a").text == "a\nb\nc\nd\ne"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\xff\xfe", "empty"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"PK\x03\x04word", "zip"),
        (bytes(100), "binary"),
        (bytes(range(256)), "binary"),
        (random.Random(1).randbytes(5000), "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode_text(data)


def test_reading_names_the_cause(tmp_path):
    path = tmp_path / "book.txt"
    with pytest.raises(Refusal, match=r"book\.txt: No such file"):
        read_limited(path)
    with pytest.raises(Refusal, match="folder"):
        read_limited(tmp_path)
    path.write_bytes(b"lion")
    assert read_limited(path) == b"lion"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match="20 MB"):
        read_limited(path)
