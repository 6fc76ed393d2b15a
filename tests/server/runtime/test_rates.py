from server.runtime.rates import RatePerKey


def test_uses_past_the_burst_are_given_later_and_later_turns(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    rates = RatePerKey(60, burst=2)
    assert [rates.of("ada").seconds_to_wait() for _ in range(5)] == [0, 0, 1, 2, 3]
    assert rates.of("bo").seconds_to_wait() == 0
