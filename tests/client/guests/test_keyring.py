import pytest

from client.guests.keyring import MOST_NAMES, GuestKeyring
from client.guests.memory import Memory
from protocol.errors import Refusal


def window(device):
    """A client's keyring, whose changes reach the gateway's `device`."""
    return GuestKeyring(Memory(), lambda _, *change: device.replace_token(*change))


def test_a_device_refuses_a_name_sooner_than_drop_a_token():
    device = Memory()
    keyring = window(device)
    for number in range(MOST_NAMES):
        keyring.token("", f"pupil {number}", f"token {number}")
    with pytest.raises(Refusal, match=f"holds {MOST_NAMES} names"):
        keyring.token("", "one more", "fresh")
    assert len(device.tokens) == MOST_NAMES
    assert keyring.token("", "Pupil 0", "fresh") == "token 0"


def test_a_refusal_in_one_window_does_not_drop_the_token_that_another_got():
    device = Memory()
    first, second = window(device), window(device)
    first.token("", "ada", "hers")
    second.token("", "ada", "refused")
    second.forget_token("", "ada")
    assert device.tokens == {"ada": "hers"}
