"""Setting up a game of the cube."""

from protocol.cube import DEFAULT_LEVEL, LEVELS, SIDES, CreateCube
from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from server.games.cube.engine.levels import check_level
from server.games.cube.state import RULES_VERSION, Cube, Terms
from server.games.dealing import Computer, Deal, MatchTerms, Occupant

_NOTES = (
    "often misses lines that cross planes",
    "always wins or blocks on the spot",
    "finds short forced wins",
    "finds every chain of threats",
    "as O, wins against any defence",
)


class ContinueCube(CreateCube):
    """A loaded game. No frame decodes to this: its moves come from a checked save."""

    moves: tuple[str, ...]


def levels() -> list[LevelInfo]:
    return [LevelInfo(level=level, note=note) for level, note in zip(LEVELS, _NOTES, strict=True)]


def deal(request: CreateCube, seed: int) -> Deal:
    _check(request)
    moves = request.moves if isinstance(request, ContinueCube) else None
    level = (request.level or DEFAULT_LEVEL) if request.opponent == "computer" else None
    base_ms = 1000 * (request.clock_seconds or 0)
    terms = Terms(
        opponent=request.opponent,
        computers=(None, level) if request.side == "O" else (level, None),
        rated=request.rated and request.opponent == "human" and moves is None,
        match=False,
        loaded=moves is not None,
        base_ms=(base_ms, base_ms) if base_ms else None,
        increment_ms=1000 * request.increment_seconds,
        seed=seed,
    )
    other = Occupant.CREATOR if request.opponent == "shared" else _sitter(level)
    seats = (Occupant.CREATOR, other) if request.side == "O" else (other, Occupant.CREATOR)
    return _deal(terms, seats, moves)


def deal_match(match: MatchTerms, seed: int) -> Deal:
    for level in filter(None, match.computers):
        check_level(level)
    people = not any(match.computers)
    terms = Terms(
        opponent="human" if people else "computer",
        computers=match.computers,
        # A decider, in which one side has more time, is not a fair measure.
        rated=people and match.base_ms[0] == match.base_ms[1],
        match=True,
        loaded=False,
        base_ms=match.base_ms,
        increment_ms=match.increment_ms,
        seed=seed,
    )
    return _deal(terms, tuple(map(_sitter, match.computers)), None)


def rematch(state: Cube, seat: int) -> CreateCube:
    """The same terms from an empty cube, with sides swapped."""
    terms = state.terms
    if terms.match:
        raise Refusal(Code.ILLEGAL, "A tournament game has no rematch.")
    return CreateCube(
        opponent=terms.opponent,
        level=terms.level,
        side=SIDES[1 - seat],
        rated=terms.rated,
        clock_seconds=terms.base_ms[0] // 1000 if terms.base_ms else None,
        increment_seconds=terms.increment_ms // 1000,
    )


def _check(request: CreateCube) -> None:
    if request.level is not None:
        check_level(request.level)
    if request.increment_seconds and not request.clock_seconds:
        raise Refusal(Code.BAD_REQUEST, "An increment needs a clock: give clock_seconds too.")
    if request.clock_seconds and request.opponent == "computer":
        raise Refusal(Code.BAD_REQUEST, "A game against the computer has no clock.")


def _sitter(level: str | None) -> Occupant | Computer:
    return Computer(f"Computer ({level})") if level else Occupant.ANYONE


def _deal(
    terms: Terms, seats: tuple[Occupant | Computer, ...], moves: tuple[str, ...] | None
) -> Deal:
    setup = {
        "rules": RULES_VERSION,
        "opponent": terms.opponent,
        "computers": list(terms.computers),
        "rated": terms.rated,
        "match": terms.match,
        "moves": None if moves is None else list(moves),
        "base_ms": list(terms.base_ms) if terms.base_ms else None,
        "increment_ms": terms.increment_ms,
        "seed": terms.seed,
    }
    return Deal(setup, _summary(terms), seats)


def _summary(terms: Terms) -> str:
    parts = []
    if terms.base_ms:
        seconds = terms.base_ms[0] // 1000
        base = f"{seconds}s" if seconds % 60 else str(seconds // 60)
        parts.append(f"{base}+{terms.increment_ms // 1000}")
    if terms.opponent == "human":
        parts.append("rated" if terms.rated else "unrated")
    else:
        parts.append(terms.level or "shared board")
    if terms.loaded:
        parts.append("loaded")
    return ", ".join(parts).capitalize()
