"""One class for each format."""

from protocol.tournaments import Terms
from server.tournaments.formats.arena import Arena
from server.tournaments.formats.base import Format
from server.tournaments.formats.knockout import Knockout
from server.tournaments.formats.races import Races
from server.tournaments.formats.round_robin import RoundRobin
from server.tournaments.formats.swiss import Swiss

# The first for each kind of contest is its default.
FORMATS: dict[str | None, type[Format]] = {
    "swiss": Swiss,
    "round-robin": RoundRobin,
    "knockout": Knockout,
    "arena": Arena,
    "race": Races,
}


def format_of(terms: Terms) -> Format:
    return FORMATS[terms.format](terms)
