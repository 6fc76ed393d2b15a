"""Long lists held in one piece, which pass between processes as fast as memory is copied."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain


class Texts:
    def __init__(self, texts: Iterable[str]) -> None:
        listed = list(texts)
        self._joined = "".join(listed)
        self._starts = array("I", accumulate(map(len, listed), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        return self._joined[self._starts[number] : self._starts[number + 1]]


class Rows:
    """Rows of numbers."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._joined = array("I", chain.from_iterable(rows))
        self._starts = array("I", accumulate(map(len, rows), initial=0))

    def __getitem__(self, number: int) -> Sequence[int]:
        return self._joined[self._starts[number] : self._starts[number + 1]]
