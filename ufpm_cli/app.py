"""`ufpm app`: serve the app."""

import argparse
import runpy
import socket
import sys
from pathlib import Path

from ufpm_cli.bounds import add_bounds_option
from ufpm_core import InputError

_PORTS = range(8501, 8601)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="(default: the first free one from 8501)")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 serves the whole room")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_bounds_option(parser)


def run(arguments: argparse.Namespace) -> None:
    here = Path(__file__).parent
    # A wheel carries the app inside this package; in a checkout it is at the top.
    folder = here / "streamlit_app" if (here / "streamlit_app" / "app.py").exists() else here.parent
    options = {
        "server.address": arguments.host,
        "server.port": _free_port(arguments.host, arguments.port),
        "server.headless": arguments.no_browser,
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    sys.argv[1:] = ["run", str(folder / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _free_port(host: str, wanted: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in [wanted] if wanted else _PORTS:
        try:
            with socket.create_server((host, port), family=family):
                return port
        except (OSError, OverflowError) as error:
            problem = error
    raise InputError(f"Cannot serve on {host}, port {port}: {problem}. Try another --port or --host.")
