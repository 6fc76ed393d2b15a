"""Stepping through a finished game, and aside into the forced wins that were there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from client.games.cube.picture import Note, Picture, continued, position
from protocol.cells import CELL_INDEX
from protocol.cube import Finding


@dataclass(frozen=True)
class Walk:
    """`ply` moves of the game are on the board; or, `aside`, `depth` moves of a finding's win."""

    moves: Sequence[str]
    ply: int
    findings: Sequence[Finding] = ()
    aside: Finding | None = None
    depth: int = 0

    @property
    def here(self) -> list[Finding]:
        """What there is to say about the move just played."""
        return [finding for finding in self.findings if finding.ply == self.ply - 1]

    @property
    def on_board(self) -> list[str]:
        if self.aside is None:
            return list(self.moves[: self.ply])
        return [*self.moves[: self.aside.start], *self.aside.sequence[: self.depth]]

    def at(self, ply: int) -> "Walk":
        return Walk(self.moves, max(0, min(ply, len(self.moves))), self.findings)

    def stepped(self, by: int) -> "Walk":
        if self.aside is None:
            return self.at(self.ply + by)
        if self.depth + by < 0:
            return self.at(self.ply)
        return replace(self, depth=min(self.depth + by, len(self.aside.sequence)))

    def next_finding(self) -> "Walk":
        """After the last it starts again."""
        plies = [finding.ply + 1 for finding in self.findings]
        return self.at(next((ply for ply in plies if ply > self.ply), plies[0])) if plies else self

    def next_aside(self) -> "Walk":
        """A move that both missed a win and allowed one has two, shown in turn."""
        here = self.here
        following = here[here.index(self.aside) + 1 :] if self.aside in here else here
        return replace(self, aside=following[0] if following else None, depth=0)

    def picture(self) -> Picture:
        if self.aside is None:
            better = {CELL_INDEX[finding.better]: Note.HINT for finding in self.here}
            return replace(position(self.moves[: self.ply]), notes=better)
        return continued(self.moves[: self.aside.start], self.aside.sequence[: self.depth])
