"""New PIN slips."""

from pathlib import Path
from typing import Annotated

import typer

from client.admin.rosters import requests
from client.admin.rosters.slips import save_slips, slips_text, unused_path
from client.managing import script
from client.managing.script import AsJson, OfGroup, Yes, say
from protocol.errors import Refusal
from protocol.rosters import Slips

SlipsFile = Annotated[
    Path | None,
    typer.Option(
        "--slips", metavar="FILE", help="Save the slips as .html or .txt, instead of showing them."
    ),
]


def new_slips(
    context: typer.Context,
    group: OfGroup = None,
    never_signed_in: Annotated[
        bool, typer.Option("--never-signed-in", help="Only for those who have not come yet.")
    ] = False,
    slips_file: SlipsFile = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Replace lost slips. The PINs on the old ones stop working."""
    check_path(slips_file)
    whom = f"everyone in {group}" if group else "every player"
    if never_signed_in:
        whom += " who has never signed in"
    script.confirm(f"Replace the PIN of {whom}?", yes)
    slips = script.run_with_progress(
        context,
        lambda connection, bar: requests.renew_slips(connection, group, never_signed_in, bar),
    )
    if as_json:
        script.print_json(slips.slips)
    elif not slips.slips:
        say("Nobody needs a slip.")
    deliver(slips, slips_file, quietly=as_json)


def check_path(path: Path | None) -> None:
    script.check_suffix("--slips", path, ".html", ".txt")
    if path and not path.parent.is_dir():
        script.fail(f"there is no folder {path.parent} for the slips; nothing was changed")


def deliver(slips: Slips, path: Path | None, *, quietly: bool) -> None:
    """PINs can't be shown again, so they are printed if they can't be saved."""
    if not slips.slips:
        return
    lines = slips_text(slips).splitlines()
    try:
        if path:
            save_slips(path := unused_path(path), slips)
            lines = [f"The slips are in {path}."]
    except Refusal as refusal:
        script.fail(f"{refusal} The PINs were made: keep what is printed here.")
    finally:
        if not quietly:
            say(*lines)


COMMANDS = script.command_group(new_slips)
