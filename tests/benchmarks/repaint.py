"""From a key to the end of its repaint on each board, in a real pseudo-terminal (POSIX only).

The baseline is a bare Textual app that changes one character for each key.
"""

import itertools
import os
import pty
import select
import subprocess
import sys
import termios
import time
from contextlib import contextmanager

from tests.benchmarks.load.servers import parlour, percentile

KEYS = 100
SIZES = [(80, 24), (160, 50)]
QUIET_SECONDS = 0.08
BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Ready")

    def on_key(self, event):
        self.query_one(Static).update(event.key, layout=False)

Bare().run()
"""
PARLOUR = "from client.player.cli import main; main()"
ARROWS = ["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"]
# Each board's steps from the main menu, as (words to wait for, keys to type), and the timed keys.
BOARDS = {
    "cube": ([("Hangman", "1"), ("Novice", "1"), ("Play X", "1"), ("Threats", "")], ARROWS),
    "hangman": ([("Hangman", "2"), ("Medium", "1"), ("Your guess", "")], ["e", "\x7f"]),
    "sudoku": ([("Hangman", "3"), ("Medium", "1"), ("Pause", "")], ARROWS),
}


@contextmanager
def terminal(size, *arguments, **environment):
    near, far = pty.openpty()
    termios.tcsetwinsize(far, size[::-1])
    given = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
    command = [sys.executable, "-c", *arguments]
    with subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=given) as child:
        try:
            yield near
        finally:
            child.kill()
            os.close(near)
            os.close(far)


def wait_for(screen, words):
    drawn = b""
    while words.encode() not in drawn:
        if not select.select([screen], [], [], 30)[0]:
            raise SystemExit(f"{words} was never drawn.")
        drawn += os.read(screen, 65536)
    while select.select([screen], [], [], 0.5)[0]:
        os.read(screen, 65536)


def repaints(screen, keys):
    """The median and 95th percentile, in ms, until the last byte of the first burst of drawing."""
    times = []
    for key in itertools.islice(itertools.cycle(keys), KEYS):
        started = time.perf_counter()
        os.write(screen, key.encode())
        select.select([screen], [], [], 30)
        while select.select([screen], [], [], 0.002)[0]:
            os.read(screen, 65536)
            ended = time.perf_counter()
        times.append(1000 * (ended - started))
        while select.select([screen], [], [], QUIET_SECONDS)[0]:
            os.read(screen, 65536)
    return percentile(times, 0.5), percentile(times, 0.95)


def main():
    with parlour() as server:
        for size in SIZES:
            with terminal(size, BARE) as screen:
                wait_for(screen, "Ready")
                bare, _ = repaints(screen, "ab")
            print("{}×{}: a bare app takes {:.1f} ms".format(*size, bare))
            for board, (steps, keys) in BOARDS.items():
                who = f"127.0.0.1:{server.port}", "--name", f"{board} {size[0]}"
                with terminal(size, PARLOUR, *who, PARLOUR_HOME=str(server.home)) as screen:
                    for words, typed in [("Exit game", "1"), *steps]:
                        wait_for(screen, words)
                        os.write(screen, typed.encode())
                    median, p95 = repaints(screen, keys)
                print(
                    f"  {board:8} median {median:.1f} ms ({median / bare:.1f}× bare), "
                    f"p95 {p95:.1f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
