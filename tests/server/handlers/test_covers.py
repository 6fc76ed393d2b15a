from tests.support.classes import school


async def test_a_cover_stops_a_groups_play_until_it_is_lifted_or_its_manager_goes(server):
    boss, ada, bo, cy = await school(server)
    room = (await ada.ask("create_room", game="hangman", level="easy"))["room"]
    await bo.close()
    await boss.ask("cover_screens", text="Look up", group="8A")
    assert (await ada.push("own_cover"))["text"] == "Look up"
    assert (await cy.ask("own_cover"))["text"] is None
    assert (await ada.try_act(room, "guess", text="e"))["type"] == "error"
    assert await ada.refused("say", text="psst") == "forbidden"
    assert not (await server.services.rooms.get(room)).timers.stopwatch.running
    older_client = await server.player("bo")
    assert (await older_client.push("announcement"))["text"] == "Look up"

    kim = await server.manager("kim")
    assert (await kim.ask("cover_screens"))["groups"] == ["8A"]
    await cy.push("own_cover")
    await kim.close()
    await cy.push("own_cover", lambda cover: cover["text"] is None)
    assert (await ada.ask("own_cover"))["text"] == "Look up"
    await boss.ask("lift_covers")
    await ada.push("own_cover", lambda cover: cover["text"] is None)
    await ada.act(room, "guess", text="e")
