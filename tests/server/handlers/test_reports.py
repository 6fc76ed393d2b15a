from store import ledger


async def test_the_report_and_a_players_statistics_both_leave_out_abandoned_games(server):
    ada, boss = await server.player("ada"), await server.manager()
    number = ada.welcome["number"]
    for outcome, score in (("win", 95), ("abandoned", 0), ("abandoned", 0)):
        entry = ledger.Entry(number, "sudoku", "easy", outcome, score)
        await server.services.database.write(ledger.record, [entry])
    (own,) = (await ada.ask("statistics", game="sudoku"))["tallies"]
    (listed,) = (await boss.ask("list_report"))["players"]
    assert (own["games"], own["average"]) == (1, 95)
    assert listed["records"] == {"sudoku": {"games": 1, "won": 1, "average": 95}}


async def test_long_answers_make_shorter_pages_and_lose_no_result(server):
    ada, boss = await server.player("ada"), await server.manager()
    answers = "\n".join(["語" * 80] * 10)
    entry = ledger.Entry(ada.welcome["number"], "hangman", "easy", "loss", answers=answers)
    await server.services.database.write(ledger.record, [entry] * 500)
    pages = [await boss.ask("list_group_results")]
    while pages[-1]["next"]:
        pages.append(await boss.ask("list_group_results", before=pages[-1]["next"]))
    assert sum(len(page["results"]) for page in pages) == 500
