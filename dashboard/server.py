"""The web server around the pages: who is answered, the cookie that tells browsers apart, and the home-screen icon."""

import os
import re
import secrets
import threading
import tomllib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.runtime.state import query_params
from streamlit.web.bootstrap import load_config_options

from analysis.library.visitors import DataFolder
from dashboard.changes import Changes
from dashboard.state.serving import MOST_SHARED_UPLOAD, Serving
from engine.errors import quoted

HERE = Path(__file__).parent
_LONGEST_REQUEST_HEAD = 200_000  # bytes; the usual limits would turn away a link within ours
_KEY_BYTES = 32
_KEY_SECONDS = 400 * 24 * 3600  # the longest that browsers keep a cookie
_FILES = ("manifest.webmanifest", "icon-192.png", "icon-512.png")


class _Gate:
    """Turns away other sites, and gives each browser that opens a page its key, or renews it."""

    def __init__(self, app: ASGIApp, serving: Serving) -> None:
        self._app = app
        self._serving = serving

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan":
            request = HTTPConnection(scope)
            if reason := self._refusal(request):
                answer = PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(1008)
            elif scope.get("method") == "GET" and "text/html" in request.headers.get("accept", ""):
                send = partial(self._send_with_key, request.cookies.get(self._serving.key_cookie, ""), send)
        await answer(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "")
        name = re.sub(r":[0-9]*$", "", host).strip("[]").lower()
        if name not in self._serving.hosts:  # another site could have pointed its own name here
            remedy = "If that name is yours, start it with --public-name and the name."
            return f"This dashboard does not answer to the name {quoted(name)}. {remedy}"
        own = (host, urlsplit(self._serving.address).netloc)
        if request.headers.get("origin", f"//{host}").partition("//")[2] not in own:
            return "This dashboard answers only its own pages."
        return None

    async def _send_with_key(self, key: str, send: Send, message: Message) -> None:
        if message["type"] == "http.response.start":
            key = key if re.fullmatch(f"[0-9a-f]{{{2 * _KEY_BYTES}}}", key) else secrets.token_hex(_KEY_BYTES)
            cookie = Response()
            cookie.set_cookie(
                self._serving.key_cookie, key, _KEY_SECONDS, secure=self._serving.is_secure, httponly=True
            )
            headers = MutableHeaders(scope=message)
            headers.append("set-cookie", cookie.headers["set-cookie"])
            headers["cache-control"] = "private, no-cache"  # or a proxy could hand one visitor's key to the next
        await send(message)


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Exit at once. All state is in links or in transactions, so there is nothing to wind down."""
        os._exit(0)


def _options(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        yield from _options(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def shipped_settings() -> dict[str, Any]:
    """Streamlit's options, from the wheel's copy or else the checkout's, whatever the working folder is."""
    paths = (folder / ".streamlit" / "config.toml" for folder in (HERE, HERE.parent))
    return dict(_options(tomllib.loads(next(path for path in paths if path.exists()).read_text(encoding="utf-8"))))


def _file(request: Request) -> Response:
    return FileResponse(HERE / "static" / request.url.path.rpartition("/")[2])


def run(serving: Serving, host: str, port: int, when_listening: Callable[[], object]) -> None:
    """Serve the dashboard until the process is told to stop."""
    settings: dict[str, Any] = shipped_settings() | {
        "server.address": host,
        "server.port": port,
        "browser.serverAddress": urlsplit(serving.address).hostname,
        "server.headless": True,  # or Streamlit would offer visitors its tools for developers
        "server.enableXsrfProtection": False,  # which needs cookies; the gate checks every request's origin
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    if isinstance(serving.library, DataFolder):
        settings["server.maxUploadSize"] = MOST_SHARED_UPLOAD
    load_config_options(settings)
    # Streamlit has no option for this limit, and would drop a link within ours without a word.
    vars(query_params)["CLIENT_STATE_QUERY_STRING_MAX_FIELDS"] = _LONGEST_REQUEST_HEAD

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        threading.Thread(target=when_listening, daemon=True).start()
        yield None

    routes = [Route(f"/{name}", _file) for name in _FILES]
    routes.append(Route("/changes/{ticket}", Changes(serving.rooms).answer))
    app = st.App(HERE / "app.py", routes=routes, middleware=[Middleware(_Gate, serving)], lifespan=lifespan)
    config = uvicorn.Config(
        app,
        host=host,
        port=port,
        http="h11",
        h11_max_incomplete_event_size=_LONGEST_REQUEST_HEAD,
        ws_max_size=settings["server.maxMessageSize"] * 2**20,
        ws_per_message_deflate=False,
        ws_ping_interval=30,
        ws_ping_timeout=30,
        access_log=False,  # links hold people's games
        log_level="warning",
    )
    _Server(config).run()
