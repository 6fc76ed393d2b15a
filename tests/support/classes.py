"""A manager with a class, and work to set it."""

from tests.support.hangman import dealt_words
from tests.support.managing import send


async def school(server):
    """The manager; ada and bo, who are in 8A; and cy, who is in no group."""
    boss = await server.manager()
    pupils = [await server.player(name, revision=1) for name in ("ada", "bo", "cy")]
    await boss.ask("add_to_group", group="8A", names=["ada", "bo"])
    return boss, *pupils


async def keep(boss, words, name="week.txt"):
    upload = await send(boss, "\n".join(words).encode(), name)
    await boss.ask("check_upload", upload=upload, kind="words")
    return (await boss.ask("keep_upload", upload=upload))["file"]["file"]


async def set_words(boss, words, **fields):
    terms = {"name": "Week 3", "group": "8A", "game": "hangman", **fields}
    return (await boss.ask("create_assignment", file=await keep(boss, words), **terms))[
        "assignment"
    ]


async def answer(server, wire, room, *, right=True):
    """Type the word; or misspell it with an extra letter, and give it up. Returns the word."""
    word = (await server.services.rooms.get(room)).state.dealt.word
    state = await wire.try_act(room, "guess", text=word if right else word + "e")
    if not right:
        await wire.ask("join_room", room=room)
        state = await wire.act(room, "give_up")
    if state["status"] == "playing":
        await wire.act(room, "next_word")
    return word


async def free_words(server, wire):
    room = (await wire.ask("create_room", game="hangman", level="easy"))["room"]
    return set(await dealt_words(server, room))
