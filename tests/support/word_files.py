"""Small word files, written for the tests."""

import io
import zipfile

from server.games.hangman.deck.deck import Deck
from server.games.hangman.words.book import WordBook
from server.games.hangman.words.reader import read_word_file

STORY = """\
The old lion slept in the shade of a tall tree all afternoon.
Nobody in the village had seen a tiger come down to the river before.
At dawn the baker carried warm bread across the narrow bridge.
"""

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OPS/book.opf"/></rootfiles></container>"""


def words_of(text):
    return read_word_file(text.encode()).words


def story_with(*paragraphs):
    """The words of a text that has enough good words not to fall back on poor ones."""
    return words_of("\n\n".join([*STORY.splitlines(), *paragraphs]))


def phrases_of(words):
    return {phrase for phrases in words.values() for phrase in phrases}


def epub(pages, extra=None):
    """`pages` maps names to bodies in reading order; they are zipped in the opposite order."""
    items = "".join(
        f'<item id="p{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(pages)
    )
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip")
        archive.writestr("META-INF/container.xml", CONTAINER)
        archive.writestr(
            "OPS/book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        )
        for name, body in reversed(pages.items()):
            page = f"<html><head><title>Untitled page</title></head><body>{body}</body></html>"
            archive.writestr(f"OPS/{name}", page)
        for name, content in (extra or {}).items():
            archive.writestr(name, content)
    return output.getvalue()


def deck_of(words, language="und", is_list=True):
    """`words` are bare, or map to their phrases."""
    phrases = words if isinstance(words, dict) else dict.fromkeys(words, ())
    return Deck(WordBook("utf-8", language, "", is_list, phrases), chosen_by_hand=is_list)
