"""What the app serves beside Streamlit's pages."""

import io
import json
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ufpm_core import InputError, LimitError, UfpmError
from ufpm_ui.shell.call_jobs import answer_in_worker
from ufpm_ui.shell.files import FILES, send_file
from ufpm_ui.shell.visitors import Visitor, browser_of
from ufpm_ui.shell.worker import Stopped
from walkthroughs import calls

MAX_UPLOAD_BYTES = 200 * 2**20
_MAX_ARGUMENT_BYTES = 20_000_000
BASE_PATH = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
_TAB_HEADER = "X-Ufpm-Tab"


class _BrowserCode(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if PurePath(path).suffix not in (".js", ".css"):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        # The browser asks each time, or an upgrade would mix old modules with new ones.
        response.headers["Cache-Control"] = "no-cache"
        return response


async def _call(request: Request) -> Response:
    # A page of another site cannot send this header.
    if _TAB_HEADER not in request.headers:
        raise HTTPException(403)
    visitor = Visitor(browser_of(request.cookies), request.headers[_TAB_HEADER][:100])
    try:
        arguments, content = await _read_body(request)
        reply = await answer_in_worker(
            request.path_params["name"], arguments, content, visitor, request.is_disconnected
        )
    except UfpmError as error:
        return JSONResponse({"message": error.worded("page"), "kind": type(error).__name__}, 422)
    except (ClientDisconnect, Stopped):
        # A caller that is still there asks again.
        return Response(status_code=503)
    if isinstance(reply, calls.Download):
        return Response(reply.content, media_type=reply.mime, headers={"X-Ufpm-File": quote(reply.name)})
    return Response(reply, media_type="application/json")


async def _read_body(request: Request) -> tuple[dict[str, Any], bytes | None]:
    """The arguments are the first line. If there is more, it is a file."""
    body = io.BytesIO()
    line = bytearray()
    has_file = False
    async for chunk in request.stream():
        if not has_file:
            head, end, chunk = chunk.partition(b"\n")
            line += head
            has_file = bool(end)
        body.write(chunk)
        if len(line) > _MAX_ARGUMENT_BYTES or body.tell() > MAX_UPLOAD_BYTES:
            raise LimitError(
                "That is more than a page takes at once. Upload it as a smaller or gzipped file."
            )
    try:
        arguments = json.loads(line)
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise InputError("A call's arguments must be a JSON object.")
    return arguments, body.getvalue() if has_file else None


# The addresses follow the source tree, so relative imports hold in both.
ROUTES: list[BaseRoute] = [
    Mount(f"{BASE_PATH}/ufpm_ui/browser", _BrowserCode(packages=[("ufpm_ui", "browser")])),
    Mount(f"{BASE_PATH}/walkthroughs/browser", _BrowserCode(packages=[("walkthroughs", "browser")])),
    Route(f"{BASE_PATH}/ufpm/call/{{name}}", _call, methods=["POST"]),
    Route(f"{BASE_PATH}/{FILES}/{{token}}", send_file),
]
