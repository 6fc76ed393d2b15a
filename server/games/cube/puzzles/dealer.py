"""Choosing the puzzles for a player, a race or set work."""

from typing import Literal

from protocol.cube import CreateCube
from protocol.cube_puzzles import LENGTHS, PUZZLES, Source
from protocol.errors import Code, Refusal
from protocol.solo import SoloOffer, SoloOption
from server.games.cube.puzzles.jobs import fresh_puzzle
from server.games.cube.puzzles.run import Dealt, Terms
from server.games.dealing import Deal, DealContext, SoloTerms, daily_board

RULES_VERSION = 1
DEFAULT_COUNT, MOST_PUZZLES = 5, 30
DAILY_LENGTHS = (3, 4, 5)
# A new player is rated 1500, and so starts with wins in 2 and 3.
_FORK_DIFFICULTY, _DIFFICULTY_A_MOVE = 1450, 150

# The shortest and longest wins of a race or of set work.
_LEVELS = {"forks": (2, 2), "short": (2, 4), "medium": (4, 6), "long": (6, 9)}
_DEFAULT_LEVEL = "short"
SOLO_OFFER = SoloOffer(
    game="cube",
    unit="puzzles",
    levels=[
        SoloOption(name=name, label=f"Wins in {low}" + (f" to {high}" if high > low else ""))
        for name, (low, high) in _LEVELS.items()
    ],
)


class RetryMissedWin(CreateCube):
    """No frame decodes to this: its puzzle comes from one of the player's finished games."""

    puzzle: Literal["practice"] = "practice"
    missed: Dealt


async def deal(context: DealContext, request: CreateCube) -> Deal:
    if isinstance(request, RetryMissedWin):
        return await _one_at_a_time(context, "mistake", request.missed)
    if (request.length is None) == (request.puzzle == "practice"):
        raise Refusal(Code.BAD_REQUEST, "A length and the puzzle “practice” go together.")
    if request.day is not None and request.puzzle != "daily":
        raise Refusal(Code.BAD_REQUEST, "A day needs the puzzle “daily”.")
    if request.puzzle == "daily":
        return await _deal_daily(context, context.today if request.day is None else request.day)
    if request.length is not None:
        puzzle = await context.take_fresh(fresh_puzzle, request.length)
        return await _one_at_a_time(context, "practice", puzzle)
    length = length_for(await context.rating(PUZZLES) + context.random.uniform(-100, 100))
    for near in LENGTHS:
        if abs(near - length) == 1:
            context.stock_up(fresh_puzzle, near)
    return await _one_at_a_time(context, "rated", await context.take_fresh(fresh_puzzle, length))


async def deal_set(context: DealContext, terms: SoloTerms, limit_ms: int | None) -> Deal:
    """Puzzles that grow longer: a race's if there is a limit, and otherwise set work."""
    count = terms.count or DEFAULT_COUNT
    if count > MOST_PUZZLES:
        raise Refusal(Code.BAD_REQUEST, f"Choose at most {MOST_PUZZLES} puzzles of the cube.")
    level = terms.level or _DEFAULT_LEVEL
    if level not in _LEVELS:
        raise Refusal(Code.BAD_REQUEST, f"The puzzles' levels are {', '.join(_LEVELS)}.")
    low, high = _LEVELS[level]
    puzzles = []
    for index in range(count):
        length = low + index * (high - low + 1) // count
        puzzle = await context.compute(fresh_puzzle, length, context.random.getrandbits(63))
        puzzles.append(puzzle._replace(label=f"Puzzle {index + 1}, win in {length}"))
    source: Source = "work" if limit_ms is None else "race"
    summary = f"{count} puzzle{'' if count == 1 else 's'}, {level}"
    return _deal(Terms(source, tuple(puzzles), limit_ms=limit_ms), summary)


def difficulty_of(length: int) -> int:
    return _FORK_DIFFICULTY + _DIFFICULTY_A_MOVE * (length - LENGTHS[0])


def length_for(rating: float) -> int:
    return min(LENGTHS, key=lambda length: abs(difficulty_of(length) - rating))


async def _deal_daily(context: DealContext, day: str) -> Deal:
    seed, is_today = context.seed_of(day), day == context.today
    # Earlier days wait their player's turn, and don't push today's out of the cache.
    compute = context.compute_once if is_today else context.compute
    puzzle = await compute(fresh_puzzle, DAILY_LENGTHS[seed % len(DAILY_LENGTHS)], seed)
    name = daily_board(day)
    terms = Terms("daily", (puzzle,), name, board=name if is_today else None)
    return _deal(terms, f"Daily puzzle, {day}")


async def _one_at_a_time(context: DealContext, source: Source, puzzle: Dealt) -> Deal:
    """An unfinished puzzle of the same kind comes back, so a hard one can't be passed over."""
    kind = f"{source}:{puzzle.length}:" if source == "practice" else f"{source}:"
    names = (setup.get("name") or "" for setup in await context.in_play())
    fresh_name = f"{kind}{context.random.getrandbits(63)}"
    name = next((name for name in names if name.startswith(kind)), fresh_name)
    difficulty = difficulty_of(puzzle.length) if source == "rated" else None
    return _deal(Terms(source, (puzzle,), name, difficulty), f"Puzzle, win in {puzzle.length}")


def _deal(terms: Terms, summary: str) -> Deal:
    return Deal(
        {"rules": RULES_VERSION, **terms._asdict()}, summary, once=terms.name, watchable=False
    )
