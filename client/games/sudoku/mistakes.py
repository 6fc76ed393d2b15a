"""Wrong digits while they flash, and keeping a held key from repeating one."""

FLASH_SECONDS = 5
BLINK_SECONDS = 0.5
# A terminal never says that a key went up. Keyboards start to repeat sooner than this.
REPEAT_SECONDS = 1.5


class Mistakes:
    """Times are in seconds, on the monotonic clock."""

    def __init__(self) -> None:
        self._flashes: dict[int, tuple[str, float]] = {}
        self._last_press: tuple[int, str, float] | None = None

    def is_repeat(self, cell: int, digit: str, now: float) -> bool:
        """Note a press, and say whether it only repeats one that has been dealt with."""
        last, self._last_press = self._last_press, (cell, digit, now)
        held = last is not None and last[:2] == (cell, digit) and now - last[2] < REPEAT_SECONDS
        return held or self.flashing(now).get(cell) == digit

    def add(self, cell: int, digit: str, now: float) -> None:
        self._flashes[cell] = (digit, now)

    def flashing(self, now: float) -> dict[int, str]:
        return {
            cell: digit
            for cell, (digit, since) in self._flashes.items()
            if now - since < FLASH_SECONDS
        }

    def lit(self, now: float) -> bool:
        """Whether the blink is in its bright half. It follows the newest mistake."""
        newest = max((since for _, since in self._flashes.values()), default=now)
        return now - newest >= FLASH_SECONDS or (now - newest) // BLINK_SECONDS % 2 == 0
