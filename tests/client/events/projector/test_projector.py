from client.events import drawings
from client.events.projector import slides
from client.events.projector.app import ProjectorApp
from client.events.projector.canvas import Canvas
from client.events.rows import Rows
from protocol.directions import Directions
from protocol.events import Projection
from server.settings import SERVER_RULES, ServerRules
from tests.support.screens import running
from tests.support.tournaments import Evening

JOINING = Directions(
    server_name="Club",
    addresses=["192.168.1.20"],
    web_urls=["http://192.168.1.20:7445"],
    ssh_commands=["ssh -p 7446 192.168.1.20"],
)


def test_how_to_join_fits_a_small_screen_with_its_code():
    [slide] = slides.slides(Projection(directions=JOINING), Canvas(78, 18, ascii=False))
    lines = slide.drawing.plain.split("\n")
    assert len(lines) <= 18 and max(map(len, lines)) <= 78
    assert all(way in slide.drawing.plain for way in ("▄", ":7445", "ssh -p", "parlour 192"))


def test_a_large_screen_gets_a_larger_code_and_larger_pairings():
    canvas = Canvas(138, 36, ascii=False)
    board = ["1", "Bartholomew Featherstonehaugh-Smythe", "1 – 0", "Иван"]
    rows = Rows(["Board", "Player", "Result", "Opponent"], [board] * 12, ["Player"], ["Board"])
    [joining] = slides.slides(Projection(directions=JOINING), canvas)
    [pairings] = canvas.large_table("Round 1", rows)
    for slide, height in ((joining, 29), (pairings, 36)):
        lines = slide.drawing.plain.split("\n")
        assert len(lines) == height and max(map(len, lines)) <= 138
    assert pairings.drawing.plain.count("Иван") == 12


def test_a_name_is_drawn_large_only_if_all_of_it_can_be():
    assert len(drawings.large("Ada", "$ink", 11)) == drawings.LETTER_ROWS
    assert drawings.large("Ada", "$ink", 10) is None
    assert drawings.large("José", "$ink", 80) == drawings.large("JOSE", "$ink", 80)
    assert drawings.large("Иван", "$ink", 80) is None


async def test_it_follows_an_evening_with_no_account(server):
    evening = await Evening.create(server, ["ada", "[/]bo"], games=1)
    await evening.disconnect("[/]bo")
    rules = {"registration": "code", "join_code": "otter"}
    await server.services.settings.change(SERVER_RULES, ServerRules, **rules)
    async with running(ProjectorApp(server.url)) as user:
        await user.sees("Join code")
        await user.press(*"otter", "enter")
        await user.sees("Then choose Tournaments")
        await evening.order("start_tournament")
        await user.sees("more for [/]bo.")
        shown = Projection.model_validate(await evening.boss.ask("show_projection"))
        titles = [slide.title for slide in slides.slides(shown, Canvas(78, 18, ascii=False))]
        assert titles == ["Waiting for", "Round 1"]
        await evening.order("start_without_absent")
        await user.sees("The winners")
    assert len((await evening.boss.ask("list_players"))["players"]) == 3
