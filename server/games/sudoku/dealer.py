"""Choosing the puzzle for a run."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.solo import SoloOffer, SoloOption
from protocol.sudoku import EMPTY, LEVELS, Collection, CreateSudoku, Level, Source
from server.games.content import StoredFile
from server.games.dealing import Deal, DealContext, SoloTerms, daily_board
from server.games.sudoku.pasting import pasted_puzzle
from server.games.sudoku.puzzles.classic import classic_puzzles
from server.games.sudoku.puzzles.generator import generate
from server.games.sudoku.puzzles.practice import TECHNIQUES, exercise
from server.games.sudoku.puzzles.puzzle import Puzzle
from server.games.sudoku.state import Terms
from server.games.sudoku.uploads import PUZZLES

DEFAULT_LEVEL: Level = "easy"
DAILY_LEVEL: Level = "medium"
# A collection's nearly finished grid would set a time that no whole puzzle could beat.
FEWEST_RANKED_BLANKS = 36
DEFAULT_WORK, MOST_WORK = 3, 50

NOTES: dict[Level, str] = {
    "very-easy": "A first puzzle",
    "easy": "Careful looking is enough",
    "medium": "Few givens; singles and pointing",
    "hard": "Pairs, triples and beyond",
}
TITLES = {level: level.replace("-", " ").capitalize() for level in LEVELS}
SOLO_OFFER = SoloOffer(
    game="sudoku",
    unit="puzzles",
    levels=[SoloOption(name=level, label=TITLES[level]) for level in LEVELS],
    file_kind=PUZZLES.name,
)


def levels(context: DealContext) -> list[LevelInfo]:
    for level in LEVELS:
        context.stock_up(generate, level)
    return [LevelInfo(level=level, note=NOTES[level]) for level in LEVELS]


def checked_level(name: str | None) -> Level:
    if name is None:
        return DEFAULT_LEVEL
    for level in LEVELS:
        if level == name:
            return level
    raise Refusal(Code.BAD_REQUEST, f"Sudoku's levels are {', '.join(LEVELS)}.")


async def collections(context: DealContext) -> list[Collection]:
    found = []
    for file in context.in_use(PUZZLES):
        by_level = await context.load(PUZZLES, file)
        counts = {level: len(puzzles) for level, puzzles in by_level.items()}
        found.append(Collection(collection=file.hash, name=file.name, levels=counts))
    return found


async def deal(context: DealContext, request: CreateSudoku) -> Deal:
    _require_matching_options(request)
    if request.puzzle is not None:
        daily = await _daily_puzzle(context, context.today)
        puzzle = await pasted_puzzle(context, request.puzzle, daily.givens)
        return _deal(puzzle, "pasted", f"{TITLES[checked_level(puzzle.level)]}, pasted")
    if request.collection is not None:
        return await _deal_from_collection(context, request.collection, request.level)
    if request.technique is not None:
        return await _deal_practice(context, request.technique)
    if request.source == "daily":
        return await _deal_daily(context, context.today if request.day is None else request.day)
    level = checked_level(request.level)
    if request.source == "fresh":
        puzzle = await context.take_fresh(generate, level)
        return _deal(puzzle, "fresh", f"{TITLES[level]}, fresh", level)
    key, puzzles = f"classic:{level}", classic_puzzles()[level]
    dealt = _draw(context.random, len(puzzles), await context.recall(key) or [])
    chosen = _deal(puzzles[dealt[-1]], "classic", TITLES[level], level)
    return replace(chosen, remember={key: dealt})


async def deal_race(context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
    if terms.count not in (None, 1):
        raise Refusal(Code.BAD_REQUEST, "A sudoku race is one puzzle.")
    level, source, [puzzle] = await _for_a_group(context, terms, 1)
    board = _board(puzzle, level)
    return _deal(puzzle, source, f"{TITLES[level]} race", board, limit_ms=limit_ms)


async def deal_work(context: DealContext, terms: SoloTerms) -> list[Deal]:
    if terms.count is not None and terms.count > MOST_WORK:
        raise Refusal(Code.BAD_REQUEST, f"Set at most {MOST_WORK} sudoku at a time.")
    level, source, puzzles = await _for_a_group(context, terms, terms.count)
    deals = (
        _deal(puzzle, source, f"{TITLES[level]}, {number} of {len(puzzles)}", work=True)
        for number, puzzle in enumerate(puzzles, 1)
    )
    return [replace(each, watchable=False) for each in deals]


def _require_matching_options(request: CreateSudoku) -> None:
    for what, option, source in (
        ("A puzzle's text", request.puzzle, "pasted"),
        ("A collection", request.collection, "collection"),
        ("A technique", request.technique, "practice"),
    ):
        if (option is None) == (request.source == source):
            raise Refusal(Code.BAD_REQUEST, f"{what} and the source “{source}” go together.")
    if request.day is not None and request.source != "daily":
        raise Refusal(Code.BAD_REQUEST, "A day needs the source “daily”.")


async def _for_a_group(
    context: DealContext, terms: SoloTerms, count: int | None
) -> tuple[Level, Source, list[Puzzle]]:
    if terms.file is None:
        level = checked_level(terms.level)
        made = [await context.take_fresh(generate, level) for _ in range(count or DEFAULT_WORK)]
        return level, "fresh", made
    level, puzzles = await _level_of_file(context, terms.file, terms.level)
    count = count or min(DEFAULT_WORK, len(puzzles))
    if count > len(puzzles):
        cause = f"{terms.file.name} has only {len(puzzles)} at the level {TITLES[level].lower()}."
        raise Refusal(Code.BAD_REQUEST, cause)
    return level, "collection", context.random.sample(puzzles, count)


async def _deal_daily(context: DealContext, day: str) -> Deal:
    puzzle, name = await _daily_puzzle(context, day), daily_board(day)
    chosen = _deal(puzzle, "daily", f"Daily, {day}", name if day == context.today else None)
    return replace(chosen, once=name, watchable=False)


async def _daily_puzzle(context: DealContext, day: str) -> Puzzle:
    # Earlier days wait their player's turn, and don't push today's out of the cache.
    compute = context.compute_once if day == context.today else context.compute
    return await compute(generate, DAILY_LEVEL, context.seed_of(day))


async def _deal_practice(context: DealContext, asked: str) -> Deal:
    technique = next((name for name in TECHNIQUES if name.lower() == asked.lower()), None)
    if technique is None:
        raise Refusal(Code.BAD_REQUEST, f"The techniques are {', '.join(TECHNIQUES)}.")
    found = await context.compute(exercise, technique, context.random.getrandbits(63))
    steps = [[step.places] if step.places else step.eliminates for step in found.steps]
    terms = {"technique": technique, "ruled_out": found.ruled_out, "steps": steps}
    return _deal(found.puzzle, "practice", f"Practice, {technique}", None, **terms)


async def _deal_from_collection(context: DealContext, collection: str, asked: str | None) -> Deal:
    file = next((file for file in context.in_use(PUZZLES) if file.hash == collection), None)
    if file is None:
        raise Refusal(Code.NOT_FOUND, "That collection is no longer on offer.")
    level, puzzles = await _level_of_file(context, file, asked)
    key = f"{file.hash}:{level}"
    dealt = await context.recall(key) or []
    # A second room on the puzzle of a race or of set work would test digits for free.
    runs = [Terms(**setup) for setup in await context.in_play()]
    closed = {run.givens for run in runs if run.work or run.limit_ms is not None}
    for _ in range(2 * len(closed) + 1):
        dealt = _draw(context.random, len(puzzles), dealt)
        puzzle = puzzles[dealt[-1]]
        if puzzle.givens not in closed:
            summary = f"{TITLES[level]}, from {file.name}"
            chosen = _deal(puzzle, "collection", summary, _board(puzzle, level))
            return replace(chosen, remember={key: dealt})
    raise Refusal(Code.FORBIDDEN, "You are already playing that puzzle. Finish it first.")


async def _level_of_file(
    context: DealContext, file: StoredFile, asked: str | None
) -> tuple[Level, Sequence[Puzzle]]:
    by_level = await context.load(PUZZLES, file)
    level = checked_level(next(iter(by_level)) if asked is None else asked)
    if level not in by_level:
        raise Refusal(Code.NOT_FOUND, f"{file.name} has no {TITLES[level].lower()} puzzles.")
    return level, by_level[level]


def _draw(random: Random, count: int, dealt: list[int]) -> list[int]:
    """`dealt` and a new place after it. Once all have been dealt, the list begins again."""
    barred = dealt
    if len(dealt) >= count:
        barred, dealt = dealt[-1:] if count > 1 else [], []
    place = random.randrange(count - len(barred))
    for used in sorted(barred):
        if used <= place:
            place += 1
    return [*dealt, place]


def _board(puzzle: Puzzle, level: Level) -> str | None:
    return level if puzzle.givens.count(EMPTY) >= FEWEST_RANKED_BLANKS else None


def _deal(
    puzzle: Puzzle, source: Source, summary: str, board: str | None = None, **more: Any
) -> Deal:
    level = checked_level(puzzle.level)
    terms = Terms(puzzle.givens, puzzle.solution, level, source, board, **more)
    return Deal(terms._asdict(), summary)
