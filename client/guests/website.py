"""The page, and who may open a visit from it."""

import asyncio
import html
import platform
import re
import secrets
from functools import partial
from pathlib import Path
from string import Template
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from client.guests.memory import KEPT_SECONDS, Memories
from client.guests.visit import LIBRARY_FILES, Visit
from client.net.address import Endpoint, is_ip_address
from protocol.local import ENTRY_HEADER, GUEST_HEADER, WebOrders

COOKIE = "parlour-guest"

_OWN_FILES = Path(__file__).with_name("page")
_FILES = {
    "/page.css": _OWN_FILES / "page.css",
    "/page.js": _OWN_FILES / "page.js",
    "/xterm.css": LIBRARY_FILES / "css" / "xterm.css",
    "/textual.js": LIBRARY_FILES / "js" / "textual.js",
    "/mono.ttf": LIBRARY_FILES / "fonts" / "RobotoMono-VariableFont_wght.ttf",
}
_COOKIE_FORM = re.compile(r"[A-Za-z0-9_-]{43}")
_HOST_FORM = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_MAX_MESSAGE_BYTES = 16384
_FULL = "Every place for a browser is taken. Reload in a while, or ask the host."


class Website:
    def __init__(self, orders: WebOrders) -> None:
        self._orders = orders
        self._page = Template((_OWN_FILES / "page.html").read_text("utf-8"))
        machine = platform.node().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", orders.host.lower(), machine, short, f"{short}.local"}
        self._memories = Memories()
        self._memories.forget_the_old()
        self._visits: dict[str, Visit] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._check_host])
        application.add_routes([web.get("/", self._index), web.get("/ws", self._visit)])
        application.add_routes(web.get(path, _file) for path in _FILES)
        application.on_shutdown.append(self._end_visits)
        return application

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any site can point a name of its own at this machine, but not an address or our name.
        form = _HOST_FORM.fullmatch(request.headers.get("Host", "").lower())
        if not form or not ((host := form[1] or form[2]) in self._names or is_ip_address(host)):
            raise web.HTTPForbidden(text="Use the address that the host gave you.")
        return await handler(request)

    async def _index(self, request: web.Request) -> web.Response:
        if request.query_string:  # The library's script would obey some.
            raise web.HTTPFound("/")
        cookie = _cookie_of(request) or secrets.token_urlsafe(32)
        self._require_a_place(cookie)
        socket = f"ws://{request.host}/ws"
        response = web.Response(
            text=self._page.substitute(name=html.escape(self._orders.name), socket=socket),
            content_type="text/html",
            headers={
                "Cache-Control": "no-store",
                "Content-Security-Policy": (
                    f"default-src 'self'; connect-src {socket}; style-src 'self' 'unsafe-inline'; "
                    "img-src data:; frame-ancestors 'none'"
                ),
            },
        )
        response.set_cookie(COOKIE, cookie, max_age=KEPT_SECONDS, httponly=True, samesite="Lax")
        return response

    async def _visit(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Origin", "").lower() != f"http://{request.host.lower()}":
            raise web.HTTPForbidden(text="Other pages may not connect.")
        if not request.remote:
            raise web.HTTPForbidden
        # A browser that refuses cookies can still play, until it reloads.
        cookie = _cookie_of(request) or secrets.token_urlsafe(32)
        self._require_a_place(cookie)
        browser = web.WebSocketResponse(heartbeat=15, max_msg_size=_MAX_MESSAGE_BYTES, timeout=1)
        await browser.prepare(request)
        # One client for each browser: a reload or a new tab takes the last one's place.
        turn = self._turns.setdefault(cookie, asyncio.Lock())
        if earlier := self._visits.get(cookie):
            earlier.end()
        async with turn:
            if self._has_a_place(cookie):
                visit = self._visits[cookie] = Visit(
                    browser,
                    self._endpoint(request.remote),
                    self._memories.recall(cookie),
                    partial(self._memories.keep, cookie),
                )
                try:
                    await visit.serve(request.query.get("width"), request.query.get("height"))
                finally:
                    del self._visits[cookie]
        await browser.close()
        return browser

    def _has_a_place(self, cookie: str) -> bool:
        return cookie in self._visits or len(self._visits) < self._orders.guests

    def _require_a_place(self, cookie: str) -> None:
        if not self._has_a_place(cookie):
            raise web.HTTPServiceUnavailable(text=_FULL)

    def _endpoint(self, visitor: str) -> Endpoint:
        orders = self._orders
        headers = {ENTRY_HEADER: orders.secret, GUEST_HEADER: visitor}
        return Endpoint(orders.url, headers, orders.tls_key_hash)

    async def _end_visits(self, _: web.Application) -> None:
        for visit in self._visits.values():
            visit.end()


async def _file(request: web.Request) -> web.FileResponse:
    path = _FILES[request.path]
    # Named here, since Windows takes types from a registry that other programs rewrite.
    kind = {".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}[path.suffix]
    return web.FileResponse(path, headers={"Content-Type": kind, "Cache-Control": "no-cache"})


def _cookie_of(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _COOKIE_FORM.fullmatch(cookie) else None
