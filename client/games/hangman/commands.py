"""Hangman's commands in `parlour-admin`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from client.managing import file_options as options
from client.managing.script import (
    AsJson,
    OnlyPreview,
    ask,
    command_group,
    fail,
    print_json,
    print_table,
    say,
)
from protocol import hangman


def set_words(
    context: typer.Context,
    file: Path,
    preview: OnlyPreview = False,
    encoding: options.Encoding = None,
    language: options.Language = None,
    read_as: options.ReadAs = None,
    column: options.Columns = None,
    leave_out: options.LeaveOut = None,
    allow: options.Allow = None,
) -> None:
    """Upload a book or word list, and use it for hangman."""
    choices = {"language": language, "as": read_as}
    reading = options.reading_of(encoding, choices, column, leave_out, allow)
    options.upload_files(context, "words", [file], preview, reading)


def add_pictures(context: typer.Context, files: list[Path], preview: OnlyPreview = False) -> None:
    """Upload pictures named after their words (lion.png)."""
    options.upload_files(context, "pictures", files, preview)


def levels(context: typer.Context, as_json: AsJson = False) -> None:
    """Show hangman's levels, and the words that each holds."""
    _show(ask(context, hangman.GetHangmanLevels()), as_json)


def set_level(
    context: typer.Context,
    level: Annotated[str, typer.Argument(help="easy, medium or hard.")],
    minimum: Annotated[int | None, typer.Option("--min", help="The shortest word.")] = None,
    maximum: Annotated[int | None, typer.Option("--max", help="The longest; 0 for any.")] = None,
) -> None:
    """Set the word lengths of a hangman level."""
    _show(ask(context, hangman.SetHangmanLevel(level=level, minimum=minimum, maximum=maximum)))


def set_dealing(
    context: typer.Context,
    order: Annotated[
        Literal["pictured-first", "all-alike"] | None,
        typer.Argument(metavar="[pictured-first|all-alike]"),
    ] = None,
    less_common: Annotated[
        bool | None,
        typer.Option("--less-common/--all-words", help="Whether to leave out its common words."),
    ] = None,
) -> None:
    """Deal a book's pictured words first or all alike, and all its words or the less common."""
    if order is None and less_common is None:
        fail("Give pictured-first, all-alike, --less-common or --all-words.", 2)
    first = None if order is None else order == "pictured-first"
    _show(ask(context, hangman.SetHangmanDealing(pictured_first=first, less_common=less_common)))


def _show(reply: hangman.HangmanLevels, as_json: bool = False) -> None:
    settings = reply.settings
    rows = [
        (level, settings.lengths(level), *reply.count_within(settings.lengths(level)))
        for level in hangman.LEVELS
    ]
    if as_json:
        listed = [
            {"level": level, **lengths.model_dump(), "words": words, "pictured": pictured}
            for level, lengths, words, pictured in rows
        ]
        dealing = settings.model_dump(include={"pictured_first", "less_common"})
        print_json({"levels": listed, **dealing})
        return
    print_table(["Level", "Lengths", "Words", "With a picture"], rows, "")
    order = "pictured words first" if settings.pictured_first else "all words alike"
    say(
        f"A book deals {order}{', and only its less common words' if settings.less_common else ''}."
    )


COMMANDS = command_group(levels, set_level, set_dealing, set_words, add_pictures)
