"""Resetting scores, levels and content."""

from typing import Annotated, Literal

import typer

from client.managing import script
from client.managing.script import Yes, ask, say
from protocol.managing import PlanReset, Reset


def reset(
    context: typer.Context,
    what: Annotated[Literal["scores", "defaults"], typer.Argument(metavar="scores|defaults")],
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    yes: Yes = False,
) -> None:
    """Clear scores, or restore default levels and content."""
    say(*ask(context, PlanReset(what=what, game=game)).lines)
    script.confirm("Reset?", yes)
    say(f"Done. The backup is {ask(context, Reset(what=what, game=game)).backup} on the host.")


COMMANDS = script.command_group(reset)
