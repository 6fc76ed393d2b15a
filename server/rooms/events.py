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

    @classmethod
    def parse(cls, text: str) -> "EventRef":
        kind, _, number = text.partition(":")
        return cls(kind, int(number))


def parse_event(text: str | None) -> EventRef | None:
    return EventRef.parse(text) if text else None
