"""What happens once for the whole server: start-up, housekeeping and the end."""

import asyncio
import gc
import importlib
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType
from typing import cast

import psutil
import streamlit as st
from starlette.middleware import Middleware

from ufpm_ui.shell import run_store, streamlit_internals, upload_cache, visitors
from ufpm_ui.shell.access import browser_cookie, host_check, large_bodies_in_turn
from ufpm_ui.shell.routes import BASE_PATH
from ufpm_ui.shell.scheduler import SCHEDULER

MIDDLEWARE = [Middleware(host_check), Middleware(browser_cookie), Middleware(large_bodies_in_turn)]
_COMPILE = "from ufpm_core.mining import warm_up; warm_up()"
_HOUSEKEEPING_SECONDS = 1
_SHUTDOWN_SECONDS = 2


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    streamlit_internals.stop_address_lookups()
    streamlit_internals.send_replies_at_once()
    print(
        "UFPM Lab is running. Ctrl-C stops it.", *(f"  {url}" for url in _addresses()), sep="\n", flush=True
    )
    SCHEDULER.keep_a_spare()
    # So that the first visitor does not wait for it.
    threading.Thread(target=importlib.import_module, args=["ufpm_ui.compare"], daemon=True).start()
    _end_jobs_on_signals()
    housekeeping = asyncio.create_task(_keep_house())
    # Fills the fast engine's cache on disk, so that no visitor waits for a compilation.
    with subprocess.Popen([sys.executable, "-P", "-c", _COMPILE], stderr=subprocess.DEVNULL) as compiler:
        try:
            yield
        finally:
            compiler.kill()
            housekeeping.cancel()
            SCHEDULER.close()


def _end_jobs_on_signals() -> None:
    """Uvicorn answers every open request before it shuts down, so it would wait for a long export."""
    if threading.current_thread() is not threading.main_thread():
        return
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    loop, asked = asyncio.get_running_loop(), list[float]()

    def on_signal(number: int, frame: FrameType | None) -> None:
        asked.append(time.monotonic())
        # A second signal makes Uvicorn quit with a traceback, so the first is given time to work.
        if len(asked) == 1 or asked[-1] - asked[0] > _SHUTDOWN_SECONDS:
            loop.call_soon_threadsafe(SCHEDULER.close)
            cast("Callable[..., None]", handlers[signal.Signals(number)])(number, frame)

    for number, handler in handlers.items():
        if callable(handler):
            signal.signal(number, on_signal)


async def _keep_house() -> None:
    held = 0
    while True:
        await asyncio.sleep(_HOUSEKEEPING_SECONDS)
        visitors.look_for_tabs(streamlit_internals.is_connected)
        run_store.sweep()
        upload_cache.sweep()
        before, held = held, run_store.held_bytes() + upload_cache.held_bytes()
        if before - held > run_store.LARGE_BYTES:
            # A page's finished run can still refer to it, and the collector counts objects, not bytes.
            gc.collect()


def _addresses() -> list[str]:
    hosts = [st.get_option("server.address")]
    if hosts[0] in ("0.0.0.0", "::"):
        cards = psutil.net_if_addrs().values()
        hosts = [address.address for card in cards for address in card if address.family == socket.AF_INET]
    port = st.get_option("server.port")
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}{BASE_PATH}" for host in hosts]
