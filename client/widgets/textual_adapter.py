"""The private parts of Textual that Parlour needs. No other module touches any."""

from textual.app import App
from textual.driver import Driver


def fault_of(app: App[None]) -> Exception | None:
    """What stopped the application, if a fault did."""
    return app._exception


def driver_of(app: App[None]) -> Driver | None:
    return app._driver
