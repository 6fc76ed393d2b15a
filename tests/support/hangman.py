"""Giving a test's server a word file, and looking at what it dealt."""

from protocol.previews import Reading
from server.games.content import UserFile
from server.games.hangman.game import GAME
from server.games.hangman.uploads import WORD_FILES


async def use_file(server, data, name="words.txt", kind=WORD_FILES, **choices):
    """As a manager's upload does. Returns the preview."""
    services = server.services
    data = data.encode() if isinstance(data, str) else data
    context = services.dealing.context(GAME)
    upload = await kind.read(
        context, UserFile(name, data, Reading(choices=choices)), lambda done, total: None
    )
    await services.library.use((await services.library.add(kind, upload)).hash)
    return upload.preview


async def dealt_words(server, room):
    return [dealt.word for dealt in (await server.services.rooms.get(room)).state.terms.words]
