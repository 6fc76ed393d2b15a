"""The files that managers give hangman: a word file, and pictures of words."""

import re
from collections.abc import Callable, Mapping, Set

from protocol.errors import Code, Refusal
from protocol.hangman import HangmanSettings
from server.games.content import ContentKind, StoredFile, Upload
from server.games.dealing import DealContext
from server.games.hangman.pictures.images import normalise_picture
from server.games.hangman.words.book import WordBook, is_packed, pack, unpack
from server.games.hangman.words.letters import clean, core, is_word, lower
from server.games.hangman.words.reader import built_in_file, read_word_file
from server.games.hangman.words.summary import summarise


class WordFiles(ContentKind[WordBook]):
    name = "words"
    exclusive = True

    async def check(
        self, context: DealContext, name: str, data: bytes, report: Callable[[int, int], None]
    ) -> Upload:
        settings, added = context.settings(HangmanSettings), frozenset(added_pictures(context))
        return Upload(name, *await context.compute(_prepare, data, settings, added))

    def load(self, data: bytes) -> WordBook:
        return unpack(data) if is_packed(data) else read_word_file(data)

    def built_in(self) -> bytes:
        return built_in_file()


class Pictures(ContentKind[bytes]):
    name = "pictures"

    async def check(
        self, context: DealContext, name: str, data: bytes, report: Callable[[int, int], None]
    ) -> Upload:
        stem = re.sub(r"(?i)\.(png|jpe?g)$", "", re.split(r"[/\\]", clean(name))[-1]).strip()
        word = lower(core(stem))
        if not is_word(word) or len(stem.split()) != 1:
            raise Refusal(Code.BAD_FILE, "Name the picture after its word, such as lion.png.")
        picture = await context.compute(normalise_picture, data)
        preview = [f'A picture for "{word}".']
        if word not in (await book_in_use(context))[1].words:
            preview.append("The word file in use does not have that word.")
        return Upload(word, picture, preview)

    def load(self, data: bytes) -> bytes:
        return data


WORD_FILES = WordFiles()
PICTURES = Pictures()


async def book_in_use(context: DealContext) -> tuple[StoredFile, WordBook]:
    file = context.in_use(WORD_FILES)[0]
    return file, await context.load(WORD_FILES, file)


def added_pictures(context: DealContext) -> Mapping[str, str]:
    """The hash of each picture that managers added, by its word."""
    return {file.name: file.hash for file in context.in_use(PICTURES)}


def _prepare(data: bytes, settings: HangmanSettings, added: Set[str]) -> tuple[bytes, list[str]]:
    book = read_word_file(data)
    return pack(book), summarise(book, settings, book.pictured | added)
