"""The page, and who may open a visit from it."""

import asyncio
import html
import ipaddress
import platform
import re
import secrets
from pathlib import Path
from string import Template

import textual_serve
from aiohttp import web
from aiohttp.typedefs import Handler

from client.guests.channel import Equipment
from client.guests.memory import KEPT_SECONDS, Memory
from client.guests.orders import Orders
from client.guests.places import NoPlace, Places
from client.guests.tab import Tab, size_of
from client.guests.visit import Ending, Visit

COOKIE = "parlour-guest"

_OWN_FILES = Path(__file__).with_name("page")
_LIBRARY_FILES = Path(textual_serve.__file__).with_name("static")
_FILES = {
    "/page.css": _OWN_FILES / "page.css",
    "/page.js": _OWN_FILES / "page.js",
    "/terminal.js": _OWN_FILES / "terminal.js",
    "/touch.js": _OWN_FILES / "touch.js",
    "/xterm.css": _LIBRARY_FILES / "css" / "xterm.css",
    "/textual.js": _LIBRARY_FILES / "js" / "textual.js",
    "/mono.ttf": _LIBRARY_FILES / "fonts" / "RobotoMono-VariableFont_wght.ttf",
}
_COOKIE_FORM = re.compile(r"[A-Za-z0-9_-]{43}")
_HOST_FORM = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_TAB_FORM = re.compile(r"[0-9a-f]{32}")
_IDLE_CONNECTION_SECONDS = 30


class Website:
    def __init__(self, orders: Orders, places: Places) -> None:
        self._orders, self._places = orders, places
        self._page = Template((_OWN_FILES / "page.html").read_text("utf-8"))
        machine = platform.node().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", orders.host.lower(), machine, short, f"{short}.local"}
        application = web.Application(middlewares=[self._check_host])
        application.add_routes([web.get("/", self._index), web.get("/ws", self._websocket)])
        application.add_routes(web.get(path, _file) for path in _FILES)
        self.runner = web.AppRunner(
            application,
            access_log=None,
            shutdown_timeout=2,
            keepalive_timeout=_IDLE_CONNECTION_SECONDS,
        )

    def new_protocol(self) -> asyncio.Protocol:
        """Once `runner` is set up."""
        assert self.runner.server
        return self.runner.server()

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any site can point a name of its own at this machine, but not an address or our name.
        form = _HOST_FORM.fullmatch(request.headers.get("Host", "").lower())
        if not form or not ((host := form[1] or form[2]) in self._names or _is_address(host)):
            raise web.HTTPForbidden(text="Use the address that the host gave you.")
        return await handler(request)

    async def _index(self, request: web.Request) -> web.Response:
        if request.query_string:  # textual.js would obey some.
            raise web.HTTPFound("/")
        cookie = _cookie_of(request) or secrets.token_urlsafe(32)
        self._require_a_place(request, cookie)
        response = web.Response(
            text=self._page.substitute(name=html.escape(self._orders.name)),
            content_type="text/html",
            headers={
                "Cache-Control": "no-store",
                "Content-Security-Policy": (
                    f"default-src 'self'; connect-src 'self' ws://{request.host}/ws; "
                    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
                ),
            },
        )
        response.set_cookie(COOKIE, cookie, max_age=KEPT_SECONDS, httponly=True, samesite="Lax")
        return response

    async def _websocket(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Origin", "").lower() != f"http://{request.host.lower()}":
            raise web.HTTPForbidden(text="Other pages may not connect.")
        tab_id = request.query.get("tab", "")
        if not request.remote or (tab_id and not _TAB_FORM.fullmatch(tab_id)):
            raise web.HTTPForbidden
        # A browser that refuses cookies can still play, for as long as it keeps its tab.
        device = _cookie_of(request) or f"tab {tab_id or secrets.token_hex(16)}"
        self._require_a_place(request, device)
        memory = await self._places.memories.recall(device)
        async with Tab(request) as tab:
            try:
                visit = self._visit_for(request, device, memory, tab_id)
            except NoPlace as refusal:
                tab.end(refusal.ending)
            else:
                await tab.show(visit, *size_of(request.query))
        return tab.socket

    def _visit_for(self, request: web.Request, device: str, memory: Memory, tab_id: str) -> Visit:
        """One for each browser: a reload returns to it, and a new tab takes it over."""
        visit, same_tab = self._places.visit_from(device), tab_id == memory.tab
        if not same_tab:
            if visit is None or visit.terminal is None:
                # The last tab was closed, so this may be the next person at a shared machine.
                memory.sittings.clear()
                if visit:
                    visit.end(Ending.LEFT)
                visit = None
            elif "again" in request.query:
                raise NoPlace(Ending.ELSEWHERE)  # It was taken over while this tab was cut off.
            memory.tab = tab_id
            self._places.memories.keep(device, memory)
        if visit is None:
            equipment = Equipment(browser=True, touch="touch" in request.query)
            visit = self._places.take(request.remote or "", equipment, device, memory)
            visit.resize(*size_of(request.query))
            resume = memory.has_token_for(memory.name)
            visit.begin(memory.name if resume else "", resume=resume)
        return visit

    def _require_a_place(self, request: web.Request, device: str) -> None:
        try:
            if self._places.visit_from(device) is None:
                self._places.require_one(request.remote or "")
        except NoPlace as refusal:
            raise web.HTTPServiceUnavailable(text=str(refusal)) from None


async def _file(request: web.Request) -> web.FileResponse:
    path = _FILES[request.path]
    # Named here, since Windows takes types from a registry that other programs rewrite.
    kind = {".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}[path.suffix]
    return web.FileResponse(path, headers={"Content-Type": kind, "Cache-Control": "no-cache"})


def _cookie_of(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _COOKIE_FORM.fullmatch(cookie) else None


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
