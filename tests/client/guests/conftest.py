from contextlib import AsyncExitStack

import psutil
import pytest

from server.runtime.data_folder import read_card
from tests.support.guests import Shell, Tab


class Hosted:
    """A server with both ways in for guests. Whoever arrives is closed at the end of the test."""

    def __init__(self, server, leaving):
        self.server, self._leaving = server, leaving

    @property
    def url(self):
        return read_card().web_urls[0]

    @property
    def ssh_port(self):
        return int(read_card().ssh_commands[0].split()[2])

    def processes(self, module):
        everyone = psutil.Process(self.server.process.pid).children(recursive=True)
        return [each for each in everyone if each.cmdline()[-1:] == [module]]

    async def tab(self, cookie=None, tab=None, address="127.0.0.1", **query):
        guest = await Tab(self.url, cookie, tab, address).open(**query)
        self._leaving.push_async_callback(guest.close)
        return guest

    async def shell(self, name, key=None, **options):
        guest = await Shell().open(self.ssh_port, name, key, **options)
        self._leaving.push_async_callback(guest.close)
        return guest


@pytest.fixture
async def host_guests(spawn_server):
    async with AsyncExitStack() as leaving:

        async def host(**environment):
            ports = {"PARLOUR_WEB__PORT": "0", "PARLOUR_SSH__PORT": "0"}
            return Hosted(await spawn_server("--web", "--ssh", **ports, **environment), leaving)

        yield host
