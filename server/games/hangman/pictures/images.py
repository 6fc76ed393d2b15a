"""The pixels that a winner is sent: always a small PNG."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from protocol.errors import Code, Refusal
from server.games.hangman.pictures.twemoji import picture_path

MAX_SIDE = 72
MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 25


@lru_cache(maxsize=1024)
def twemoji_png(picture_id: str) -> bytes:
    """Raises KeyError for an unknown id."""
    return picture_path(picture_id).read_bytes()


@lru_cache(maxsize=256)
def picture_png(*picture_ids: str) -> bytes:
    """Twemoji side by side, as one RGBA PNG. Raises KeyError for an unknown id."""
    row = Image.new("RGBA", (MAX_SIDE * len(picture_ids), MAX_SIDE))
    for place, picture_id in enumerate(picture_ids):
        with Image.open(BytesIO(twemoji_png(picture_id))) as image:
            row.paste(image.convert("RGBA"), (MAX_SIDE * place, 0))
    return _encode(row.reduce(len(picture_ids)))


def normalise_picture(data: bytes) -> bytes:
    """Turn a PNG or JPEG into an upright RGBA PNG of at most 72 px a side, with no metadata.

    Raises a `bad_file` refusal that names the cause. A photograph takes a noticeable time, so
    call this off the event loop.
    """
    if not data:
        raise _bad_file("The picture file is empty.")
    if len(data) > MAX_MEGABYTES * 1024 * 1024:
        raise _bad_file(f"The picture is over {MAX_MEGABYTES} MB. Save a smaller copy.")
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            return _encode(_shrink(image))
    except UnidentifiedImageError:
        raise _bad_file("The file is not a PNG or JPEG picture. Save it as one of those.") from None
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError):
        raise _bad_file("The picture is damaged or incomplete. Save it again.") from None


def _shrink(image: Image.Image) -> Image.Image:
    # A JPEG can be decoded at an eighth of its size, so any camera's photograph passes the limit.
    image.draft(None, (MAX_SIDE * 4, MAX_SIDE * 4))
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Pillow clips 16-bit greys to white unless they are scaled first.
        image = image.point(lambda grey: grey / 257)
    small = image.convert("RGBA")
    small.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    return small


def _encode(image: Image.Image) -> bytes:
    image.info.clear()
    output = BytesIO()
    image.save(output, "PNG", compress_level=1)
    return output.getvalue()


def _too_many_pixels() -> Refusal:
    return _bad_file(f"The picture is over {MAX_MEGAPIXELS} megapixels. Save a smaller copy.")


def _bad_file(message: str) -> Refusal:
    return Refusal(Code.BAD_FILE, message)
