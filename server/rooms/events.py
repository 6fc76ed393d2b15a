"""Which race or tournament a room belongs to."""

from dataclasses import dataclass

RACE, TOURNAMENT = "race", "tournament"


@dataclass(frozen=True)
class EventRef:
    """On the wire and in the store it is text, such as `race:3`."""

    kind: str
    id: int

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"


def parse_event(text: str | None) -> EventRef | None:
    kind, _, number = (text or "").partition(":")
    return EventRef(kind, int(number)) if text else None
