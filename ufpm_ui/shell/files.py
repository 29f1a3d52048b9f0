"""A file that a run has written, on its way to the browser."""

import mimetypes
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from ufpm_core import LimitError
from ufpm_core.model.task import Progress
from ufpm_ui.shell import run_store
from ufpm_ui.shell.worker import Work
from walkthroughs.calls import Download

FILES = "ufpm/file"
MAX_BYTES = 500_000_000
_CHUNK = 1 << 20


def as_file(name: str, write: Work[bytes | Iterable[str]], progress: Progress) -> bytes:
    written = write(progress=progress)
    if isinstance(written, bytes):
        return written
    return Download.of_text(name, _within_limit(written, progress)).content


def _within_limit(chunks: Iterable[str], progress: Progress) -> Iterator[str]:
    size = 0
    for chunk in chunks:
        size += len(chunk.encode())
        if size > MAX_BYTES:
            raise LimitError(
                f"This file would be over {MAX_BYTES // 10**6} MB. The ufpm command writes files of any size."
            )
        progress(f"{size // 10**6} MB", 0.0)
        yield chunk


async def send_file(request: Request) -> Response:
    """Only the page that asked for the file knows its token. It is sent once, and then freed."""
    run = run_store.take(request.path_params["token"])
    if not run or not run.job:
        return PlainTextResponse("This file has expired. Ask for it again.", 404)
    content = memoryview(run.job.future.result())
    chunks = (content[start : start + _CHUNK] for start in range(0, len(content), _CHUNK))
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(run.inputs, safe='')}",
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # compressing it would keep the server from everyone else
        "Content-Length": str(len(content)),
    }
    kind = mimetypes.guess_type(run.inputs)[0] or "application/octet-stream"
    return StreamingResponse(chunks, headers=headers, media_type=kind)
