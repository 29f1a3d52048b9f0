"""What happens once for the whole server: start-up, and the cookie that tells browsers apart."""

import importlib
import secrets
import socket
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ufpm_ui.shell import streamlit_internals

BROWSER_COOKIE = "ufpm_browser"
_COMPILE = "from ufpm_core.mining import warm_up; warm_up()"


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    streamlit_internals.stop_address_lookups()
    print(
        "UFPM Lab is running. Ctrl-C stops it.", *(f"  {url}" for url in _addresses()), sep="\n", flush=True
    )
    threading.Thread(target=_import_ahead, daemon=True).start()
    # A process of its own, since compiling would hold the interpreter while visitors wait.
    with subprocess.Popen([sys.executable, "-P", "-c", _COMPILE], stderr=subprocess.DEVNULL) as compiler:
        try:
            yield
        finally:
            compiler.terminate()


def _addresses() -> list[str]:
    hosts = [st.get_option("server.address")]
    if hosts[0] in ("0.0.0.0", "::"):
        cards = psutil.net_if_addrs().values()
        hosts = [address.address for card in cards for address in card if address.family == socket.AF_INET]
    return [f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}" for host in hosts]


def _import_ahead() -> None:
    """So that the first visitor does not wait for these."""
    for module in ("pandas", "pyarrow", "plotly.graph_objects", "networkx"):
        importlib.import_module(module)


class _BrowserCookie:
    """Lets a browser find its own large upload again after a reload."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{BROWSER_COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        new = scope["type"] == "http" and BROWSER_COOKIE not in HTTPConnection(scope).cookies
        await self.app(scope, receive, send_with_cookie if new else send)


MIDDLEWARE = [Middleware(_BrowserCookie)]
