"""A wire conversation with a server on a release's store: recording it, and holding it again."""

import base64
import json

from tests.compatibility.story import CLASS_LIST, O_WINS, PIN, PUZZLE, SLIPS_KEY
from tests.support.server import PASSWORD
from tests.support.wire import eventually

# Only the type of these must stay: times, secrets, words for people, and what the server is.
FREE_TO_DIFFER = {
    *("at", "added_at", "elapsed_ms", "paused_ms", "since_ms", "left_ms", "time_ms", "wait_ms"),
    *("seconds_left", "token", "server_name", "chunk_bytes", "created_at", "today", "revision"),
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


async def record(server, tokens):
    say = Recorder(server)
    await say("ada", "list_rooms")
    await say("ada", "login", name="ada")
    await say("ada", "login", name="ada", token=tokens["ada"])
    await say("bo", "login", name="bo", password=PASSWORD)
    await say("boss", "login", name="boss", password=PASSWORD)
    await say("cy", "login", name="cy", token="a token that cy made up")
    await _look_at_everything(say)
    await _go_on_with_stored_games(say)
    await _play_anew(say)
    for name in ("fay", "gus", "hal"):
        await say(name, "login", name=name, token=tokens[name], revision=1)
    await _devices(say)
    await _work_and_practice(say)
    await _season(say)
    await _organise(say)
    await _teach(say)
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


async def _devices(say):
    await say("ivy", "login", name="Zoe Muller", revision=1)
    await say("ivy", "list_similar_names", name="Zoe Muller")
    await say("ivy", "login", name="ivy", password=PIN, revision=1)
    await say("ivy", "remember_device")
    await say("ivy", "logout", forget=True)
    await say("gus", "set_pin", pin=PIN)


async def _work_and_practice(say):
    rooms = (await say("fay", "list_rooms"))["rooms"]
    _, sudoku, no_tip, puzzle, spellings = (listed["room"] for listed in rooms)
    for room in (sudoku, no_tip, puzzle):
        await say("fay", "join_room", room=room)
    await say.act("fay", sudoku, "resume")
    await say.act("fay", sudoku, "redo_marks")
    await say.act("fay", sudoku, "undo_marks")
    await say.act("fay", sudoku, "mark_cells", cells=[0, 2], digit=1)
    await say.act("fay", sudoku, "colour_cells", cells=[5], colour=2)
    await say.act("fay", no_tip, "guess", text="otter")
    await say.act("fay", puzzle, "resign")
    await say("fay", "list_own_assignments")
    await say("fay", "create_room", game="hangman", assignment=1)
    await say.act("fay", spellings, "give_up")
    await say("hal", "create_room", game="sudoku", assignment=2)
    await say("hal", "create_room", game="cube", assignment=3)
    await say("cy", "create_room", game="hangman", assignment=1)
    await say("cy", "retry_mistake")
    await say("cy", "analyse_position", moves=O_WINS[:6])
    await say("cy", "list_sudoku_techniques")
    await say("cy", "daily", day="2026-01-31")


async def _season(say):
    rooms = (await say("gus", "list_rooms"))["rooms"]
    await say("gus", "join_room", room=rooms[0]["room"])
    await say("fay", "watch_tournament", tournament=2)
    await say("boss", "list_pairing_games", tournament=2, round=1, board=1)
    await say("boss", "show_projection", event="tournament:2")
    await say("boss", "call_time", tournament=2)
    await say.hear("fay", "tournament_place", lambda push: push["status"] == "finished")
    await say("fay", "say", tournament=2, text="Good games")

    room = (await say("hal", "list_rooms"))["rooms"][0]["room"]
    await say("hal", "join_room", room=room)
    await say.act("hal", room, "resign")
    await say.act("hal", room, "next_puzzle")
    await say("boss", "finish_race", race=3)
    await say.hear("hal", "race", lambda push: push["status"] == "finished")
    await say("boss", "show_race_results", race=3)
    await say("hal", "list_races", mine=True)
    await say("boss", "list_who_is_here", group="8A")
    await say("boss", "race_group", game="sudoku", group="no such group")

    await say("fay", "list_series")
    await say("fay", "show_series", series=1)
    await say("boss", "edit_series", series=1, points=[3, 1])
    await say("boss", "remove_from_series", series=1, event="race:2")
    await say("boss", "create_series", name="Spring")
    await say("boss", "add_to_series", series=2, event="race:3")
    await say("boss", "delete_series", series=2)

    await say("ada", "ratings", game="cube", players=[1, 2])
    await say("fay", "profile", player=1)
    await say("fay", "list_past_games", game="cube")
    await say("fay", "top_ten", game="cube", level="puzzles", group="8A")


async def _organise(say):
    for order, fields in (
        ("edit_tournament", {"name": "Winter cup"}),
        ("set_seeds", {"entrants": [0, 1, 2, 3, 4]}),
        ("keep_apart", {"entrants": [2, 3]}),
        ("set_prizes", {"entrants": [2], "prizes": True}),
        ("hold_round", {}),
        ("swap_entrants", {"entrant": 0, "other": 1}),
        ("give_bye", {"entrant": 3, "half": True}),
        ("take_back_half_bye", {"entrant": 3}),
        ("cancel_tournament", {}),
        ("start_without_absent", {}),
    ):
        await say("boss", order, tournament=3, **fields)


async def _teach(say):
    await say("boss", "show_group", group="8A")
    await say("boss", "create_group", group="Chess")
    await say("boss", "add_to_group", group="Chess", source="8A")
    await say("boss", "remove_from_group", group="Chess", names=["gus"])
    await say("boss", "rename_group", group="Chess", new_name="Club")
    await say("boss", "set_group", group="Club", games={"sudoku": "off"})
    await say("boss", "archive_groups", groups=["Club"])
    await say("boss", "list_groups", archived=True)
    await say("boss", "delete_group", group="Club")
    await say("boss", "merge_players", name="Ruby Adams", into="gus")

    words = b"newt\nwren\n"
    upload = (await say("boss", "begin_upload", name="week.txt", size=len(words)))["upload"]
    await say("boss", "send_chunk", upload=upload, offset=0, data=words)
    await say("boss", "check_upload", upload=upload, kind="words", reading={"unticked": ["wren"]})
    await say("boss", "list_preview_rows", upload=upload, left_out=True)
    file = (await say("boss", "keep_upload", upload=upload))["file"]["file"]
    await say("boss", "list_solo_offers")
    await say("boss", "create_assignment", name="Week 4", group="8A", game="hangman", file=file)
    await say.hear("fay", "assignments_changed")
    await say("boss", "edit_assignment", assignment=4, due="2999-02-07")
    await say("boss", "show_assignment", assignment=1)
    await say("boss", "list_assignments")
    await say("boss", "delete_assignment", assignment=4)

    await say("boss", "cover_screens", text="Look up", group="8A")
    await say.hear("fay", "own_cover")
    await say("fay", "own_cover")
    await say("boss", "list_covers")
    await say("boss", "lift_covers")
    await say("boss", "list_chat_log")
    # A real line's number comes from the clock, so it could not be asked for again.
    await say("boss", "delete_chat_line", line=1)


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
