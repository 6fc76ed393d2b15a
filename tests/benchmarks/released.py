"""Release 1.0.0, taken from this repository's history, for measuring side by side."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

VERSION = "1.0.0"
COMMIT = "431ba26030e016149adc5bfe89ce498d21d379cf"
REPOSITORY = Path(__file__).resolve().parents[2]


@contextmanager
def released_tree():
    """A temporary folder that holds the release's files."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        reason = archive.stderr.decode(errors="replace").strip()
        sys.exit(f"Comparing with {VERSION} needs a clone with its full history. {reason}")
    with tempfile.TemporaryDirectory(prefix="parlour-released-") as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        yield Path(folder)


def python_in(tree, *arguments, **options):
    """Start Python so that it imports Parlour from `tree`. `options` are `subprocess.Popen`'s."""
    environment = {**options.pop("env", os.environ), "PYTHONPATH": str(tree)}
    return subprocess.Popen([sys.executable, *arguments], cwd=tree, env=environment, **options)
