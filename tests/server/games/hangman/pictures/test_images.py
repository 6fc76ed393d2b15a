from io import BytesIO

import pytest
from PIL import ExifTags, Image

from protocol.errors import Code, Refusal
from server.games.hangman.pictures.images import normalise_picture, picture_png
from server.games.hangman.pictures.table import picture_for


def saved(image, file_format="PNG", **options):
    output = BytesIO()
    image.save(output, file_format, **options)
    return output.getvalue()


def opened(data):
    image = Image.open(BytesIO(data))
    assert (image.format, image.mode) == ("PNG", "RGBA")
    return image


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        normalise_picture(data)
    assert caught.value.code == Code.BAD_FILE
    return caught.value.message


def test_an_apple_is_red_on_a_clear_ground():
    image = opened(picture_png(picture_for("apfel", "de")))
    assert image.size == (72, 72)
    assert image.getpixel((0, 0))[3] == 0
    red, green, blue, alpha = image.getpixel((36, 40))
    assert red > 200 and max(green, blue) < 90 and alpha == 255


@pytest.mark.parametrize("picture_id", ["fffff", "", "../72x72/1f981"])
def test_an_unknown_id_is_an_error(picture_id):
    with pytest.raises(KeyError):
        picture_png(picture_id)


@pytest.mark.parametrize(
    ("size", "expected"),
    [((800, 400), (72, 36)), ((20, 30), (20, 30)), ((2000, 1), (72, 1))],
)
def test_a_picture_shrinks_in_proportion_and_never_grows(size, expected):
    assert opened(normalise_picture(saved(Image.new("RGB", size)))).size == expected


@pytest.mark.parametrize(
    ("mode", "colour", "file_format", "expected"),
    [
        ("RGB", (200, 30, 30), "JPEG", (200, 30, 30, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("L", 100, "JPEG", (100, 100, 100, 255)),
        ("1", 1, "PNG", (255, 255, 255, 255)),
        ("LA", (100, 128), "PNG", (100, 100, 100, 128)),
        ("I;16", 100 * 257, "PNG", (100, 100, 100, 255)),
        ("RGBA", (0, 0, 255, 128), "PNG", (0, 0, 255, 128)),
    ],
)
def test_colours_survive_every_mode(mode, colour, file_format, expected):
    data = saved(Image.new(mode, (100, 100), colour), file_format)
    assert opened(normalise_picture(data)).getpixel((9, 9)) == pytest.approx(expected, abs=3)


def test_a_palette_keeps_its_transparency():
    data = saved(Image.new("P", (100, 100), 0), transparency=0)
    assert opened(normalise_picture(data)).getpixel((9, 9))[3] == 0


def test_a_phone_photograph_is_turned_upright_and_loses_its_metadata():
    photograph = Image.new("RGB", (1600, 800), "blue")
    photograph.paste("red", (0, 0, 800, 800))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "A teacher"
    image = opened(normalise_picture(saved(photograph, "JPEG", exif=exif, icc_profile=b"x" * 99)))
    assert image.size == (36, 72)
    assert image.getpixel((18, 5)) == pytest.approx((255, 0, 0, 255), abs=3)
    assert not image.getexif() and not image.info


@pytest.mark.parametrize("file_format", ["GIF", "BMP", "TIFF", "PDF"])
def test_other_formats_are_refused(file_format):
    assert "not a PNG or JPEG" in refusal_of(saved(Image.new("RGB", (9, 9)), file_format))


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_half_a_file_is_refused(file_format):
    data = saved(Image.radial_gradient("L"), file_format)
    assert "damaged" in refusal_of(data[: len(data) // 2])


def test_empty_and_heavy_files_are_refused():
    assert "empty" in refusal_of(b"")
    assert "20 MB" in refusal_of(bytes(21 * 1024 * 1024))


def test_too_many_pixels_are_refused():
    assert "25 megapixels" in refusal_of(saved(Image.new("1", (5100, 5100))))
