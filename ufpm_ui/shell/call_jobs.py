"""A browser component's call, as a job."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from ufpm_core.model.task import Progress
from ufpm_ui.shell.scheduler import SCHEDULER
from ufpm_ui.shell.upload_cache import Uploads
from ufpm_ui.shell.visitors import Visitor
from ufpm_ui.shell.worker import Stopped
from walkthroughs import calls

_POLL_SECONDS = 0.05


async def answer_in_worker(
    name: str,
    arguments: dict[str, Any],
    content: bytes | None,
    visitor: Visitor,
    has_gone: Callable[[], Awaitable[bool]],
) -> str | calls.Download:
    """What `calls.answer` gives or raises. Raises Stopped, and ends the work, once the caller has gone."""
    job = SCHEDULER.submit(partial(_answer, name, arguments, content, visitor), visitor.owner)
    answered = asyncio.wrap_future(job.future)
    try:
        while not (await asyncio.wait([answered], timeout=_POLL_SECONDS))[0]:
            if await has_gone():
                raise Stopped
        return answered.result()
    finally:
        answered.cancel()
        SCHEDULER.cancel(job)


def _answer(
    name: str, arguments: dict[str, Any], content: bytes | None, visitor: Visitor, progress: Progress
) -> str | calls.Download:
    with calls.serving(progress, Uploads(visitor)):
        return calls.answer(name, arguments, content)
