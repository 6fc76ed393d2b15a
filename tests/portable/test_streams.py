import os
import subprocess
import sys

from portable import streams


def test_a_writer_never_waits_for_a_full_pipe_and_says_what_it_dropped(monkeypatch):
    monkeypatch.setattr(streams, "MOST_BYTES_WAITING", 10_000)
    reading, writing = os.pipe()
    with (
        os.fdopen(reading, encoding="utf-8") as pipe,
        os.fdopen(writing, "w", encoding="utf-8") as stream,
    ):
        writer = streams.BackgroundWriter(stream)
        for number in range(2000):
            writer.write(f"{number} {'Ł' * 500}\n")
        lines = [pipe.readline()]
        while not lines[-1].startswith("1999 "):
            lines.append(pipe.readline())
        writer.drain()
    dropped = [int(line[1:].split()[0]) for line in lines if line.startswith("(")]
    assert sum(dropped) > 1000
    assert len(lines) - len(dropped) + sum(dropped) == 2000


def test_piped_output_is_utf8_whatever_the_code_page():
    program = "from portable.streams import use_utf8; use_utf8(); print('\\u0141ukasz')"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert output.decode().strip() == "Łukasz"
