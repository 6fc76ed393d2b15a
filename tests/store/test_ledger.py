from random import Random

from sqlalchemy import delete, select

from store import leaderboards, ledger, tallies
from store.accounts import accounts
from store.ledger import Entry


def solved(account, score, time_ms):
    return Entry(account, "sudoku", "easy", "win", score, time_ms, board="easy", best_counts=True)


def rated_win(winner, loser):
    return [
        Entry(winner, "cube", "people", "win", rated_against=loser),
        Entry(loser, "cube", "people", "loss", rated_against=winner),
    ]


def figures(connection):
    tables = (tallies.tallies, leaderboards.standings, leaderboards.ratings)
    return [sorted(connection.execute(select(table)).all()) for table in tables]


def test_best_score_then_time_with_one_row_a_player(connection):
    runs = [
        (1, 90, 10),
        (1, 100, 70),
        (1, 100, 60),
        (1, 100, 65),
        (2, 100, 50),
        (3, 100, 60),
        (4, 5, 1),
    ]
    for run in runs:
        ledger.record(connection, [solved(*run)])
    places = leaderboards.top_ten(connection, "sudoku", "easy")
    assert [(p.rank, p.number, p.time_ms) for p in places] == [
        (1, 2, 50),
        (2, 1, 60),
        (2, 3, 60),
        (4, 4, 1),
    ]
    assert [leaderboards.place_of(connection, "sudoku", "easy", p.number) for p in places] == places


def test_totals_add_up_and_a_rank_outside_the_ten_is_known(connection):
    for account in [*range(1, 13)] * 2:
        ledger.record(connection, [Entry(account, "hangman", "easy", "win", account, board="easy")])
    assert [p.score for p in leaderboards.top_ten(connection, "hangman", "easy")] == [
        *range(24, 4, -2)
    ]
    assert leaderboards.place_of(connection, "hangman", "easy", 1) == (12, 1, "p1", 2, 0)


def test_both_ratings_move_from_where_they_stood_before_the_game(connection):
    ledger.record(connection, rated_win(1, 2))
    places = leaderboards.top_ten(connection, "cube", leaderboards.RATINGS)
    assert [(place.number, place.score) for place in places] == [(1, 1662), (2, 1338)]


def test_an_opening_total_is_set_not_added(connection):
    changed = [ledger.set_opening_total(connection, 1, "hangman", "easy", n) for n in (40, 40, 25)]
    assert changed == [True, False, True]
    assert leaderboards.score_of(connection, "hangman", "easy", 1) == 25
    assert ledger.results_of(connection, 1, "hangman", None, 10) == []


def test_a_reset_hides_one_game_even_from_a_recount(connection):
    ledger.record(connection, [solved(1, 100, 5), *rated_win(1, 2)])
    ledger.reset(connection, "sudoku")
    ledger.record(connection, [solved(1, 50, 9)])
    ledger.recount(connection)
    assert [row.score for row in ledger.results_of(connection, 1, "sudoku", None, 10)] == [50]
    assert leaderboards.score_of(connection, "sudoku", "easy", 1) == 50
    assert len(ledger.results_of(connection, 1, "cube", None, 10)) == 1


def test_a_recount_gives_the_same_figures_after_a_player_is_deleted(connection):
    random = Random(1)
    for _ in range(100):
        one, other = random.sample(range(1, 6), 2)
        ledger.record(connection, rated_win(one, other))
        ledger.record(connection, [solved(one, random.randrange(101), random.randrange(99))])
    connection.execute(delete(accounts).where(accounts.c.number == 3))
    before = figures(connection)
    ledger.recount(connection)
    assert figures(connection) == before
    assert all(before)


def test_a_further_rating_moves_by_itself_and_is_recounted_and_reset(connection):
    ada = 1
    solved = Entry(ada, "cube", "puzzles", "win", rating_name="puzzles", difficulty=1500)
    ledger.record(connection, [solved])
    rating = leaderboards.rating_of(connection, "cube", ada, "puzzles")
    assert rating.value > leaderboards.rating_of(connection, "cube", ada).value == 1500
    ledger.recount(connection)
    assert leaderboards.score_of(connection, "cube", "puzzles", ada) == round(rating.value)
    ledger.reset(connection, "cube")
    assert leaderboards.rating_of(connection, "cube", ada, "puzzles").value == 1500


def test_a_word_counts_as_lost_until_it_is_next_won(connection):
    ada = 1
    played = [("knee", "loss"), ("knot", "loss"), ("knee", "win"), ("know", "loss")]
    for word, outcome in played:
        ledger.record(connection, [Entry(ada, "hangman", "easy", outcome, detail=word)])
    again = [("loss", 7, False), ("win", 7, True), ("win", 8, True)]
    for (outcome, room, assisted), is_lost in zip(again, [True, True, False], strict=True):
        entry = Entry(2, "hangman", "easy", outcome, assisted=assisted, detail="gnaw", room=room)
        ledger.record(connection, [entry])
        assert bool(ledger.last_lost(connection, 2, "hangman")) == is_lost
    assert list(dict(ledger.last_lost(connection, ada, "hangman"))) == ["know", "knot"]
    assert ledger.met(connection, "hangman", [ada]) == {"knee": 1, "knot": 1, "know": 1}
