"""A browser and an SSH key that a release remembered."""

from contextlib import AsyncExitStack, asynccontextmanager

from client.guests.ssh import host_key
from server.runtime.data_folder import read_card
from tests.support.guests import Shell, Tab
from tests.support.server import Subprocess

COOKIE = "c" * 43
KEY_SEED = "11" * 32


@asynccontextmanager
async def arriving(log, ssh_name):
    """The same tab and shell each time, on this home's store."""
    ports = {"PARLOUR_WEB__PORT": "0", "PARLOUR_SSH__PORT": "0"}
    async with AsyncExitStack() as leaving:
        server = await Subprocess(log, "--web", "--ssh", **ports).start()
        leaving.push_async_callback(server.stop)
        card = read_card()
        tab = await Tab(card.web_urls[0], COOKIE).open()
        leaving.push_async_callback(tab.close)
        port = int(card.ssh_commands[0].split()[2])
        shell = await Shell().open(port, ssh_name, host_key(KEY_SEED))
        leaving.push_async_callback(shell.close)
        yield tab, shell
        # A killed server would leave its card, whose ports would get into the conversation.
        server.process.terminate()
        await server.wait()


def host_fingerprint(shell):
    return shell.link.get_server_host_key().get_fingerprint()
