import random

import pytest

from protocol.errors import Refusal
from server.files.decoding import MAX_FILE_BYTES, decode_text, read_limited


@pytest.mark.parametrize("text", ["Jörg", "кот\nёж", "cat", "1"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read(text, codec):
    assert decode_text(text.encode(codec)) == (text, codec.removesuffix("-sig"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name;Klasse\nJürgen Weiß;5a\nKäthe Möller;5a", "windows-1252"),
        ("“It’s here,” she said, “in the café.”", "windows-1252"),
        ("Name\nMichał Kędzior\nŻaneta Śliwa\nBłażej Gąsior", "windows-1250"),
        ("name,level\nМария,easy", "windows-1251"),
        ("Ad;Sınıf\nAyşe Yılmaz;5A\nÇağla Öztürk;5A", "windows-1254"),
        ("Name\nChloé Müller\nBjörn Peña\nAndré Schütz", "mac-roman"),
        ("名前\n山田太郎\n佐藤花子", "cp932"),
    ],
)
def test_older_encodings_are_guessed(text, encoding):
    assert decode_text(text.encode(encoding)) == (text, encoding)


def test_a_guess_can_be_overruled():
    assert decode_text("Ян".encode("cp1251"), "CP1251") == ("Ян", "windows-1251")
    with pytest.raises(Refusal, match="not in utf-8"):
        decode_text("Ян".encode("cp1251"), "utf-8")
    for name in ("klingon", "zlib", "punycode", "a\0"):
        with pytest.raises(Refusal, match="no encoding"):
            decode_text(b"lion", name)


def test_a_longer_file_in_another_code_page_is_detected():
    text = "Утром старый рыбак вышел на берег и долго смотрел на тихое море. " * 12
    assert decode_text(text.encode("koi8-r")).text == text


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
