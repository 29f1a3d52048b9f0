"""What every request passes through: the check of its Host, the cookie, and the line of large uploads."""

import asyncio
import ipaddress
import secrets

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ufpm_ui.shell.visitors import BROWSER_COOKIE

_OWN_NAMES = ("localhost", "*.localhost", "127.0.0.1", "[::1]")
LARGE_BODY_BYTES, LARGE_BODIES = 20_000_000, 3
STALLED_SECONDS = 60


def host_check(app: ASGIApp) -> ASGIApp:
    """A foreign page can point its own name at this machine, and would then be let in as the same origin."""
    hosts = allowed_hosts(st.get_option("server.address") or "", st.get_option("server.allowedHosts"))
    return TrustedHostMiddleware(app, hosts, www_redirect=False)


def allowed_hosts(address: str, configured: list[str]) -> list[str]:
    """A server for a room answers to any name, since it cannot know which ones the room has for it."""
    try:
        is_local = ipaddress.ip_address(address).is_loopback
    except ValueError:
        is_local = address == "localhost"
    return list(configured) or ([*_OWN_NAMES, address] if is_local else ["*"])


def browser_cookie(app: ASGIApp) -> ASGIApp:
    """Only a page sets the cookie, and is not cached. A cached script would give one to a whole class."""

    async def with_cookie(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                cookie = f"{BROWSER_COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                headers.append("set-cookie", cookie)
                headers["cache-control"] = "private, no-store"
            await send(message)

        request = HTTPConnection(scope) if scope["type"] == "http" else None
        is_page = request is not None and "text/html" in request.headers.get("accept", "")
        is_new = request is not None and BROWSER_COOKIE not in request.cookies
        await app(scope, receive, send_with_cookie if is_page and is_new else send)

    return with_cookie


def large_bodies_in_turn(app: ASGIApp) -> ASGIApp:
    """A body stays in memory until it is answered, so a class that uploads at once must not all be let in."""
    places = asyncio.Semaphore(LARGE_BODIES)

    async def in_turn(scope: Scope, receive: Receive, send: Send) -> None:
        length = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        if not length.isdecimal() or int(length) <= LARGE_BODY_BYTES:
            return await app(scope, receive, send)

        async def receive_unless_stalled() -> Message:
            try:
                async with asyncio.timeout(STALLED_SECONDS):
                    return await receive()
            except TimeoutError:
                return {"type": "http.disconnect"}

        async with places:
            return await app(scope, receive_unless_stalled, send)

    return in_turn
