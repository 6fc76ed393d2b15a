"""Lists too long for one frame."""

from collections.abc import Sequence

PAGE = 100
# Longer, since an export wants them all.
EXPORT_PAGE = 1000


def next_before(ids: Sequence[int]) -> int | None:
    """The `before` that follows a page of these ids, or None if it was the last."""
    return ids[-1] if len(ids) == PAGE else None
