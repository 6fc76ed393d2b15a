"""Slips to print and cut out."""

from html import escape
from itertools import count
from pathlib import Path

from client.files import refuse_on_error, write_private
from client.managing.wording import ways_to_join
from protocol.rosters import Slip, Slips

_CUT = "- " * 30
_STYLE = """
@page { margin: 12mm; }
body { margin: 0 auto; max-width: 186mm; font: 11pt/1.35 sans-serif; color: #000; }
main { display: grid; grid-template-columns: 1fr 1fr; }
section { min-width: 0; padding: 5mm 6mm; border: 1px dashed #777; break-inside: avoid; }
h2 { margin: 1mm 0; font-size: 16pt; }
h2, p { overflow-wrap: anywhere; }
p { margin: 1mm 0; }
code { font-size: 10pt; }
small { color: #444; }
b { margin-left: 2mm; font: bold 20pt monospace; letter-spacing: 0.08em; }
"""


def slips_text(slips: Slips) -> str:
    ways = "".join(f"{how}: {where}\n" for how, where in ways_to_join(slips.directions).items())
    blocks = (
        f"{_heading(slip, slips.server_name)}\n"
        f"Name: {slip.name}\n{_secret_name(slip)}: {slip.pin}\n{_advice(slip, slips)}\n{ways}"
        for slip in slips.slips
    )
    return "".join(f"{_CUT.rstrip()}\n{block}" for block in blocks) + _CUT.rstrip() + "\n"


def slips_html(slips: Slips) -> str:
    """One page that needs no other file."""
    ways = "".join(
        f"<p>{how}: <code>{escape(where)}</code></p>"
        for how, where in ways_to_join(slips.directions).items()
    )
    cards = "".join(
        f"<section><small>{escape(_heading(slip, slips.server_name))}</small>"
        f"<h2><bdi>{escape(slip.name)}</bdi></h2>"
        f"<p>{_secret_name(slip)} <b>{escape(slip.pin)}</b></p>"
        f"{ways}<small>{_advice(slip, slips)}</small></section>\n"
        for slip in slips.slips
    )
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Parlour slips</title>\n'
        f"<style>{_STYLE}</style>\n<main>\n{cards}</main>\n</html>\n"
    )


def save_slips(path: Path, slips: Slips) -> None:
    """As plain text if it is named .txt, and otherwise as a page. Only its owner can read it."""
    plain = path.suffix.lower() == ".txt"
    with refuse_on_error("write", path):
        write_private(path, slips_text(slips) if plain else slips_html(slips))


def unused_path(path: Path) -> Path:
    """An earlier file of slips may be the only copy of its PINs."""
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in others if not other.exists()) if path.exists() else path


def _heading(slip: Slip, server: str) -> str:
    return ", ".join(filter(None, [f"Parlour on {server}", slip.group, f"number {slip.number}"]))


def _secret_name(slip: Slip) -> str:
    return "Password" if slip.role == "manager" else "PIN"


def _advice(slip: Slip, slips: Slips) -> str:
    if slip.role == "manager":
        return "You are a manager. Change this password in Settings."
    # A server that gives no directions is of release 1.0.0, and takes no number for a name.
    what = "name or number" if slips.directions else "name"
    return f"Sign in with your {what}, then the PIN. Keep this slip."
