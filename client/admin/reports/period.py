"""A range of dates, on this machine's calendar."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from protocol.errors import Code, Refusal
from protocol.text import printable

# Every platform can turn these into Unix times, in every time zone.
_YEARS = range(1971, 3000)


@dataclass(frozen=True)
class Period:
    """Both days are included."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def parse(cls, first: str | None, last: str | None) -> "Period":
        period = cls(_day(first), _day(last))
        if period.first and period.last and period.last < period.first:
            raise Refusal(Code.BAD_REQUEST, f"{period.last} is before {period.first}.")
        return period

    @classmethod
    def last_days(cls, days: int) -> "Period":
        return cls(date.today() - timedelta(days - 1), date.today())

    @property
    def since(self) -> int | None:
        return _midnight(self.first) if self.first else None

    @property
    def until(self) -> int | None:
        return _midnight(self.last + timedelta(1)) if self.last else None

    def __str__(self) -> str:
        if self.first and self.last:
            return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"
        if self.first or self.last:
            return f"from {self.first}" if self.first else f"up to {self.last}"
        return "all dates"


def _day(text: str | None) -> date | None:
    if not (text := (text or "").strip()):
        return None
    try:
        if (day := date.fromisoformat(text)).year in _YEARS:
            return day
    except ValueError:
        pass
    raise Refusal(Code.BAD_REQUEST, f"{printable(text)} is not a date written like {date.today()}.")


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time()).timestamp())
