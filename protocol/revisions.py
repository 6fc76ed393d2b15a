"""Marks what a later revision of the protocol added to an existing request."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Since:
    """An earlier server would ignore this field, and do something other than was asked."""

    revision: int
