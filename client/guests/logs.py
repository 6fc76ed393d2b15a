"""The log of the gateway and its workers, which share the server's terminal."""

import logging
import sys

from portable.streams import BackgroundHandler, use_utf8


def start_log() -> None:
    use_utf8()
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", handlers=[BackgroundHandler(sys.stderr)]
    )
    logging.captureWarnings(True)
