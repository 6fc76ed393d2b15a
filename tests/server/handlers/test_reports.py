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
