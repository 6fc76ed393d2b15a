import pytest

from client.net.address import parse_address
from protocol.errors import Refusal


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("localhost", "ws://localhost:7444"),
        (" 127.0.0.1:9 ", "ws://127.0.0.1:9"),
        ("::1", "ws://[::1]:7444"),
        ("[::1]:9", "ws://[::1]:9"),
        ("Club.local", "wss://club.local:7444"),
        ("localhost.example", "wss://localhost.example:7444"),
        ("192.0.2.1:80", "wss://192.0.2.1:80"),
        ("ws://192.0.2.1:80/", "ws://192.0.2.1:80"),
        ("WSS://club.example/games", "wss://club.example/games"),
    ],
)
def test_an_address_becomes_a_url(address, url):
    assert parse_address(address).url == url


@pytest.mark.parametrize(
    "address",
    ["", "a b", "a:port", "a:0", "a:70000", "http://a", "ws://", "[::1", "me@a", "a..b", "a\x1b"],
)
def test_what_is_no_address_is_refused(address):
    with pytest.raises(Refusal, match="is not an address"):
        parse_address(address)
