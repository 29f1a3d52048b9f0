"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Playwright, ViewportSize

SCREEN: ViewportSize = {"width": 1366, "height": 768}


@contextmanager
def serving(
    command: Sequence[str] = (sys.executable, "-m", "ufpm_cli"), port: int = 0, **popen: Any
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Yields the app's address and its process."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen([*command, "app", "--port", str(port), "--no-browser"], **popen) as server:
        try:
            for _ in range(600):
                assert server.poll() is None, "the server ended"
                try:
                    socket.create_connection(("127.0.0.1", port)).close()
                    break
                except OSError:
                    time.sleep(0.1)
            yield url, server
        finally:
            server.terminate()


def launch(playwright: Playwright) -> Browser:
    """Chromium from $CHROMIUM, the PATH or Playwright's own download."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)
    if not path:
        raise FileNotFoundError("no Chromium on the PATH or in $CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
