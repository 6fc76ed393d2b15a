"""Frames to bytes and back."""

from collections.abc import Mapping
from typing import Any, NoReturn

import msgpack

SUBPROTOCOL = "parlour.v1"
REVISION = 1  # Rises with each release that adds messages. Release 1.0.0 is 0.
DEFAULT_PORT = 7444
MAX_REQUEST_BYTES = 64 * 1024
MAX_REPLY_BYTES = 1024 * 1024
MAX_NESTING = 16

Frame = dict[str, Any]

# Making one allocates a large buffer, so it is made once. It keeps nothing between calls.
_PACKER = msgpack.Packer()
# The bytes that can begin a map or a list.
_OPENERS = bytes([*range(0x80, 0xA0), *range(0xDC, 0xE0)])


class BadFrame(ValueError):
    """The bytes are not one msgpack map of plain values."""


def encode(frame: Mapping[str, Any]) -> bytes:
    return _PACKER.pack(frame)


def decode(data: bytes | str) -> Frame:
    """Raises `BadFrame`. Check a stranger's frame with `is_too_deep` before looking inside it."""
    if isinstance(data, str):
        raise BadFrame("frames are binary msgpack, not text")
    try:
        frame = msgpack.unpackb(data, ext_hook=_refuse_extension, max_ext_len=0)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise BadFrame("the frame is not valid msgpack") from error
    if not isinstance(frame, dict):
        raise BadFrame("a frame is a msgpack map")
    return frame


def is_too_deep(data: bytes, frame: Frame, nesting: int = MAX_NESTING) -> bool:
    """Whether the frame decoded from `data` has maps and lists nested deeper than `nesting`."""
    if len(data) - len(data.translate(None, _OPENERS)) <= nesting:
        return False
    level: list[Any] = [frame]
    for _ in range(nesting):
        items = (item for each in level for item in (each.values() if type(each) is dict else each))
        level = [item for item in items if type(item) in (dict, list)]
    return bool(level)


def _refuse_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError("extension types are not used")
