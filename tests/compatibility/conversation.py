"""A wire conversation with a server on a release's store: recording it, and holding it again."""

import base64
import json

from tests.compatibility.story import CLASS_LIST, PUZZLE, SLIPS_KEY
from tests.support.server import PASSWORD
from tests.support.wire import eventually

# Only the type of these must stay: times and secrets, words for people, and the host's own name.
FREE_TO_DIFFER = {
    *("at", "added_at", "elapsed_ms", "paused_ms", "since_ms", "left_ms", "time_ms", "wait_ms"),
    *("seconds_left", "token", "server_name", "chunk_bytes"),
    *("message", "summary", "note", "notes", "waiting", "lengths", "advice", "lines"),
}

# Wrong results that a release gave, by request, and so are not given any more.
CORRECTED = {
    # 1.0.0 reported a player's one abandoned sudoku as a game played.
    "list_report": [".players[1].records.sudoku"],
}


class Recorder:
    """`steps` has each request with its reply, and the pushes that the script waited for."""

    def __init__(self, server):
        self.steps = []
        self._server = server
        self._wires = {}

    async def __call__(self, who, type, /, **fields):
        if who not in self._wires:
            self._wires[who] = await self._server.connect()
        reply = await self._wires[who].send(type, **fields)
        self.steps.append({"who": who, "request": {"type": type, **fields}, "reply": reply})
        return reply

    async def act(self, who, room, type, /, **fields):
        seq = self._wires[who].rooms[room]["seq"]
        return await self(who, "act", room=room, seq=seq, action={"type": type, **fields})

    async def hear(self, who, type, where=lambda push: True):
        self.steps.append({"who": who, "push": await self._wires[who].push(type, where)})


async def record(server, token):
    say = Recorder(server)
    await say("ada", "list_rooms")
    await say("ada", "login", name="ada")
    await say("ada", "login", name="ada", token=token)
    await say("bo", "login", name="bo", password=PASSWORD)
    await say("boss", "login", name="boss", password=PASSWORD)
    await say("cy", "login", name="cy", token="a token that cy made up")
    await _look_at_everything(say)
    await _go_on_with_stored_games(say)
    await _play_anew(say)
    await _manage(say)
    return say.steps


async def _look_at_everything(say):
    for finished in (True, False):
        for listed in (await say("ada", "list_rooms", finished=finished))["rooms"]:
            await say("ada", "join_room", room=listed["room"])
    for game, level in (("cube", None), ("hangman", "easy"), ("sudoku", "very-easy")):
        await say("ada", "top_ten", game=game, level=level)
        await say("ada", "statistics", game=game)
        await say("ada", "list_results", game=game)
    for request in ("list_games", "list_saves", "list_sudoku_collections", "list_races"):
        await say("ada", request)
    await say("ada", "list_standings", race=1)
    await say("ada", "show_tournament", tournament=1)
    for request in ("list_players", "rules", "blocklist", "list_audit_log"):
        await say("boss", request)
    for request in ("list_groups", "list_report", "list_group_results", "hangman_levels"):
        await say("boss", request)
    await say("boss", "list_files", kind="pictures")
    slip = (await say("boss", "list_slips", key=SLIPS_KEY))["slips"][0]
    await say("pupil", "login", name=slip["name"], password=slip["pin"])


async def _go_on_with_stored_games(say):
    rooms = (await say("ada", "list_rooms"))["rooms"]
    event, sudoku, hangman, _, adjourned = (listed["room"] for listed in rooms)
    await say("bo", "join_room", room=event)
    await say.act("bo", event, "resign")
    await say.hear("ada", "tournament_place", lambda push: push["status"] == "finished")
    await say("ada", "show_tournament", tournament=1)

    await say.act("ada", sudoku, "resume")
    await say.act("ada", sudoku, "enter", row=1, column=3, digit=9)
    await say.act("ada", sudoku, "enter", row=1, column=3, digit=3)
    await say.act("ada", hangman, "guess", text="q")
    await say.act("ada", hangman, "give_up")
    await say("bo", "join_room", room=adjourned)
    await say.act("bo", adjourned, "offer", what="resume")
    await say.act("ada", adjourned, "accept", what="resume")
    await say("ada", "load_game", name="Before tea", opponent="shared")


async def _play_anew(say):
    room = (await say("cy", "create_room", game="cube", side="X", key="once"))["room"]
    await say("cy", "create_room", game="cube", side="X", key="once")
    await say("ada", "join_room", room=room)
    await say("bo", "watch_room", room=room)
    await say.act("cy", room, "place", cell="Aa1")
    await say.act("ada", room, "place", cell="Aa1")
    await say("ada", "act", room=room, seq=0, action={"type": "place", "cell": "Aa1"})
    await say.act("cy", room, "place", cell="Aa1")
    await say.hear("bo", "state", lambda push: push["room"] == room)
    await say("bo", "say", room=room, text="Good luck")
    await say.act("cy", room, "resign")
    await say("ada", "review_game", room=room)
    await say("ada", "rematch", room=room)
    await say.hear("cy", "invitation")
    await say("cy", "create_room", game="sudoku", source="pasted", puzzle=PUZZLE)
    await say("cy", "create_room", game="chess")
    await say("cy", "join_room", room=404)


async def _manage(say):
    await say("cy", "announce", text="Pizza!")
    await say("boss", "announce", text="Pizza!")
    await say.hear("cy", "announcement")
    upload = (await say("boss", "begin_upload", name="class.csv", size=len(CLASS_LIST)))["upload"]
    await say("boss", "send_chunk", upload=upload, offset=0, data=CLASS_LIST)
    await say("boss", "import_players", upload=upload)
    await say("boss", "kick_player", name="cy")
    await say.hear("cy", "dismissed")


async def replay(server, steps):
    wires = {}
    for step in steps:
        if step["who"] not in wires:
            wires[step["who"]] = await server.connect()
        wire = wires[step["who"]]
        if push := step.get("push"):
            await eventually(
                lambda push=push, wire=wire: not all(losses(push, got) for got in wire.pushes),
                f"the push {push}",
            )
        else:
            fields = dict(step["request"])
            reply = await wire.send(fields.pop("type"), **fields)
            corrected = tuple(f"{path}:" for path in CORRECTED.get(step["request"]["type"], ()))
            lost = [loss for loss in losses(step["reply"], reply) if not loss.startswith(corrected)]
            assert lost == [], step["request"]


def losses(then, now, path="", exact=True):
    """Where `now` lacks or changes something of `then`. New fields are no loss."""
    if type(then) is not type(now):
        return [f"{path}: {then!r} became {now!r}"]
    if isinstance(then, dict):
        return [
            loss
            for key in then
            for loss in losses(
                then[key], now.get(key, ...), f"{path}.{key}", exact and key not in FREE_TO_DIFFER
            )
        ]
    if isinstance(then, list) and (len(then) == len(now) or not exact):
        pairs = enumerate(zip(then, now, strict=False))
        return [loss for at, pair in pairs for loss in losses(*pair, f"{path}[{at}]", exact)]
    # A picture's bytes depend on the library that encodes it.
    same = then == now or not exact or isinstance(then, bytes)
    return [] if same else [f"{path}: {then!r} became {now!r}"]


def to_lines(steps):
    def binary(data):
        return {"base64": base64.b64encode(data).decode()}

    return "".join(json.dumps(step, default=binary, ensure_ascii=False) + "\n" for step in steps)


def from_lines(text):
    def binary(value):
        return base64.b64decode(value["base64"]) if "base64" in value else value

    return [json.loads(line, object_hook=binary) for line in text.splitlines()]
