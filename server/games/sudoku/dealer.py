"""Choosing the puzzle for a run."""

from collections.abc import Sequence

from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.sudoku import EMPTY, LEVELS, Collection, CreateSudoku, Level, Source
from server.games.dealing import Deal, DealContext, daily_board
from server.games.sudoku.likeness import alike
from server.games.sudoku.puzzles.classic import classic_puzzles
from server.games.sudoku.puzzles.files import check, read_pasted
from server.games.sudoku.puzzles.generator import generate
from server.games.sudoku.puzzles.puzzle import Puzzle
from server.games.sudoku.state import Terms
from server.games.sudoku.uploads import PUZZLES, playable

DEFAULT_LEVEL: Level = "easy"
DAILY_LEVEL: Level = "medium"
# A collection's nearly finished grid would set a time that no whole puzzle could beat.
FEWEST_RANKED_BLANKS = 36

NOTES: dict[Level, str] = {
    "very-easy": "A first puzzle",
    "easy": "Careful looking is enough",
    "medium": "Few givens; singles and pointing",
    "hard": "Pairs, triples and beyond",
}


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
    if (request.puzzle is None) == (request.source == "pasted"):
        raise Refusal(Code.BAD_REQUEST, "A puzzle's text and the source “pasted” go together.")
    if (request.collection is None) == (request.source == "collection"):
        raise Refusal(Code.BAD_REQUEST, "A collection and the source “collection” go together.")
    if request.puzzle is not None:
        return await _deal_pasted(context, request.puzzle)
    if request.collection is not None:
        return await _deal_from_collection(context, request.collection, request.level)
    if request.source == "daily":
        return await _deal_daily(context)
    level = checked_level(request.level)
    if request.source == "fresh":
        puzzle = await context.take_fresh(generate, level)
        return Deal(_setup(puzzle, "fresh", level), f"{_title(level)}, fresh")
    puzzle, dealt = await _draw(context, f"classic:{level}", classic_puzzles()[level])
    return Deal(_setup(puzzle, "classic", level), _title(level), remember=dealt)


async def deal_race(context: DealContext, level: str | None, limit_ms: int) -> Deal:
    level = checked_level(level)
    puzzle = await context.take_fresh(generate, level)
    return Deal(_setup(puzzle, "fresh", level, limit_ms), f"{_title(level)} race")


async def _deal_daily(context: DealContext) -> Deal:
    today = context.today
    board = daily_board(today)
    setup = _setup(await _daily_puzzle(context), "daily", board)
    return Deal(setup, f"Daily, {today}", once=board, watchable=False)


async def _daily_puzzle(context: DealContext) -> Puzzle:
    return await context.compute_once(generate, DAILY_LEVEL, context.seed_of(context.today))


async def _deal_pasted(context: DealContext, text: str) -> Deal:
    puzzle = await context.compute(grade_pasted, text)
    # A second room on the same grid would give away hints, and test digits for free.
    if alike(puzzle.solution, (await _daily_puzzle(context)).solution):
        raise Refusal(Code.FORBIDDEN, "That is today's daily puzzle. Paste it tomorrow.")
    for setup in await context.in_play():
        if _would_give_away(puzzle, Terms(**setup)):
            raise Refusal(Code.FORBIDDEN, "You are already playing that puzzle. Finish it first.")
    return Deal(_setup(puzzle, "pasted", None), f"{_title(puzzle.level)}, pasted")


def _would_give_away(pasted: Puzzle, run: Terms) -> bool:
    if run.source == "fresh":
        return alike(pasted.solution, run.solution)
    # Publishers cut many different puzzles from forms of one grid, so likeness proves nothing.
    return run.board is not None and pasted.solution == run.solution


def grade_pasted(text: str) -> Puzzle:
    puzzle = playable(check(read_pasted(text)))
    if isinstance(puzzle, str):
        raise Refusal(
            Code.BAD_REQUEST, f"That puzzle cannot be played: {puzzle}. Check it for a slip."
        )
    return puzzle


async def _deal_from_collection(context: DealContext, collection: str, level: str | None) -> Deal:
    file = next((file for file in context.in_use(PUZZLES) if file.hash == collection), None)
    if file is None:
        raise Refusal(Code.NOT_FOUND, "That collection is no longer on offer.")
    by_level = await context.load(PUZZLES, file)
    level = checked_level(next(iter(by_level)) if level is None else level)
    if level not in by_level:
        raise Refusal(Code.NOT_FOUND, f"{file.name} has no {_title(level).lower()} puzzles.")
    puzzle, dealt = await _draw(context, f"{file.hash}:{level}", by_level[level])
    board = level if puzzle.givens.count(EMPTY) >= FEWEST_RANKED_BLANKS else None
    summary = f"{_title(level)}, from {file.name}"
    return Deal(_setup(puzzle, "collection", board), summary, remember=dealt)


async def _draw(
    context: DealContext, key: str, puzzles: Sequence[Puzzle]
) -> tuple[Puzzle, dict[str, list[int]]]:
    """A puzzle that this player has not had since they last had them all, and what to remember."""
    dealt: list[int] = await context.recall(key) or []
    places = set(range(len(puzzles)))
    unused = places.difference(dealt)
    if not unused:
        unused, dealt = places - {dealt[-1]} or places, []
    place = context.random.choice(sorted(unused))
    return puzzles[place], {key: [*dealt, place]}


def _setup(
    puzzle: Puzzle, source: Source, board: str | None, limit_ms: int | None = None
) -> dict[str, object]:
    level = checked_level(puzzle.level)
    return Terms(puzzle.givens, puzzle.solution, level, source, board, limit_ms)._asdict()


def _title(level: str) -> str:
    return level.replace("-", " ").capitalize()
