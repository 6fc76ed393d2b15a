from tests.support.screens import signed_in


async def test_a_deleted_line_leaves_the_screen_and_so_do_all_when_chat_goes_off(server):
    boss, bo = await server.manager(), await server.player("bo")
    for text in ("you smell", "good game"):
        await bo.ask("say", text=text)
    async with signed_in(server.url) as user:
        await user.click("Lobby")
        await user.sees("you smell")
        _, insult = (await boss.ask("list_chat_log"))["lines"]
        await boss.ask("delete_chat_line", line=insult["line"])
        await user.no_longer_sees("you smell")
        await user.sees("good game")
        await boss.ask("set_rules", chat=False)
        await user.no_longer_sees("good game")
