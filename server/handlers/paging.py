"""Lists too long for one frame."""

from collections.abc import Sequence
from typing import TypeVar

PAGE = 100
# Longer, since an export wants them all.
EXPORT_PAGE = 1000

T = TypeVar("T")


def next_before(ids: Sequence[int]) -> int | None:
    """The `before` that follows a page of these ids, or None if it was the last."""
    return ids[-1] if len(ids) == PAGE else None


def page_of(items: Sequence[T], start: int) -> tuple[list[T], int | None]:
    """A page, and the `start` of the next if there is one."""
    end = start + PAGE
    return list(items[start:end]), end if end < len(items) else None
