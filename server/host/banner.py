"""What a host reads out to the room."""

import io
import sys

from protocol.lan import fingerprint
from protocol.local import ServerCard
from protocol.text import printable


def directions(card: ServerCard) -> str:
    """Whole lines, for standard output."""
    rows = [("Name", [printable(card.name)])]
    joining = [f"parlour {address}" for address in card.addresses]
    if card.announced and joining:
        joining.append("or start parlour and press F2, Find a server")
    rows.append(("To join", joining or ["no network yet; check the cable or Wi-Fi"]))
    if card.tls_key_hash:
        rows.append(("Fingerprint", [fingerprint(card.tls_key_hash)]))
    if card.ssh_commands:
        rows += [("Over SSH", list(card.ssh_commands)), ("SSH key", [card.ssh_fingerprint])]
    rows.append(("In a browser", list(card.web_urls)))
    lines = [
        f"  {'' if number else label:<14}{value}"
        for label, values in rows
        for number, value in enumerate(values)
    ]
    if card.web_urls:
        lines.append(_qr_code(card.web_urls[0], sys.stdout.encoding))
    return "".join(f"{line}\n" for line in lines)


def _qr_code(url: str, encoding: str) -> str:
    import segno

    drawing = io.StringIO()
    has_blocks = "▀".encode(encoding, "replace") != b"?"
    segno.make_qr(url).terminal(drawing, border=2, compact=has_blocks)
    # White on black whatever the terminal's own colours, since not every camera reads a negative.
    frame = "  \x1b[97;40m{}\x1b[0m" if has_blocks and sys.stdout.isatty() else "  {}"
    return "\n".join(frame.format(line) for line in drawing.getvalue().splitlines())
