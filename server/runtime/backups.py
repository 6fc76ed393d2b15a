"""The backup that a server takes by itself each day."""

import asyncio
import logging
from pathlib import Path

from store import accounts, backups, files
from store.errors import StoreError

_LOOK_AGAIN_SECONDS = 600

log = logging.getLogger(__name__)


async def keep_daily_backups(store: Path) -> None:
    while True:
        try:
            await asyncio.to_thread(_back_up_unless_empty, store)
        except StoreError as error:
            log.warning("%s", error)
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)


def _back_up_unless_empty(store: Path) -> None:
    """Copies of an empty store would push the good ones out."""
    with files.connect(store) as connection, files.transaction(connection, writing=False):
        has_players = bool(connection.scalar(accounts.SELECT_ACCOUNTS.limit(1)))
    if has_players:
        backups.back_up_daily(store)
