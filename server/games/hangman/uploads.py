"""The files that managers give hangman: a word file, and pictures of words."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.hangman import HangmanSettings
from server.games.content import ContentKind, StoredFile, Upload, UserFile
from server.games.dealing import DealContext
from server.games.hangman.deck.deck import Deck
from server.games.hangman.deck.pools import Pools
from server.games.hangman.deck.summary import summarise
from server.games.hangman.pictures.images import normalise_picture
from server.games.hangman.preview import contents_of, remarks_on
from server.games.hangman.words.book import is_packed, pack, unpack
from server.games.hangman.words.built_in import built_in_file, read_built_in
from server.games.hangman.words.letters import clean, core, is_word, lower
from server.games.hangman.words.reader import examine


class WordFiles(ContentKind[Deck]):
    name = "words"
    exclusive = True

    async def read(
        self, context: DealContext, file: UserFile, report: Callable[[int, int], None]
    ) -> Upload:
        settings, pictured = context.settings(HangmanSettings), frozenset(added_pictures(context))
        return await context.compute(_prepare, file, settings, context.blocklist, pictured)

    def load(self, data: bytes) -> Deck:
        if not is_packed(data):
            return Deck(read_built_in(data), chosen_by_hand=True)
        book = unpack(data)
        return Deck(book, chosen_by_hand=book.is_list)

    def built_in(self) -> bytes:
        return built_in_file()


class Pictures(ContentKind[bytes]):
    name = "pictures"

    async def read(
        self, context: DealContext, file: UserFile, report: Callable[[int, int], None]
    ) -> Upload:
        deck = await context.load(WORD_FILES, context.in_use(WORD_FILES)[0])
        stem = re.sub(r"(?i)\.(png|jpe?g)$", "", re.split(r"[/\\]", clean(file.name))[-1]).strip()
        word = lower(" ".join(map(core, stem.split())), deck.language)
        is_in_use = deck.number_of(word) is not None
        # Several words that are no term of the list are more likely to be "my photo".
        if not is_word(word) or (" " in word and not is_in_use):
            raise Refusal(Code.BAD_FILE, "Name the picture after its word, such as lion.png.")
        picture = await context.compute(normalise_picture, file.data)
        preview = [f'A picture for "{word}".']
        if not is_in_use:
            preview.append("The word file in use does not have that word.")
        return Upload(word, picture, preview)

    def load(self, data: bytes) -> bytes:
        return data


WORD_FILES = WordFiles()
PICTURES = Pictures()


class Source(NamedTuple):
    """A word file, ready to be dealt from."""

    file: StoredFile
    deck: Deck
    pools: Pools


async def source_of(context: DealContext, file: StoredFile | None = None) -> Source:
    """That file, or else the one in use."""
    file = file or context.in_use(WORD_FILES)[0]
    deck = await context.load(WORD_FILES, file)
    pictured = frozenset(added_pictures(context))
    return Source(file, deck, await context.compute_once(Pools, deck, context.blocklist, pictured))


async def is_word_file(context: DealContext, file: StoredFile) -> bool:
    """A room's files may be pictures too."""
    return isinstance(await context.load(WORD_FILES, file), Deck)


def added_pictures(context: DealContext) -> Mapping[str, str]:
    """The hash of each picture that managers added, by its word."""
    return {file.name: file.hash for file in context.in_use(PICTURES)}


def _prepare(
    file: UserFile, settings: HangmanSettings, blocked: frozenset[str], pictured: frozenset[str]
) -> Upload:
    read = examine(file.data, file.reading)
    deck = Deck(read.book, chosen_by_hand=read.book.is_list)
    pools = Pools(deck, blocked, pictured)
    summary = [*summarise(deck, read.book.encoding, pools, settings), *remarks_on(read)]
    return Upload(file.name, pack(read.book), summary, contents_of(read, deck, pools))
