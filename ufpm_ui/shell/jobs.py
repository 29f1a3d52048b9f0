"""Heavy work, one job at a time for the whole server, with progress and Cancel.

A job runs on its visitor's script thread. Streamlit raises from the progress bar when that visitor
presses a button or leaves, and that ends the job.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st

from ufpm_core import UfpmError
from ufpm_core.model.task import Progress
from ufpm_ui.shell.messages import message

T = TypeVar("T")

_REDRAW_SECONDS = 0.15
_QUEUE: list[object] = []
_TURNS = threading.Condition()


@dataclass
class _Job:
    inputs: Hashable
    done: bool = False
    cancelled: bool = False
    value: Any = None
    error: str = ""


def job(
    key: str,
    inputs: Hashable,
    label: str,
    work: Callable[[Progress], T],
    *,
    start: bool = True,
    heavy: bool = True,
) -> T | None:
    """The result of `work` for these inputs, kept for this visitor until the inputs change.

    Returns None, having said why, if the job failed or was cancelled. With `start=False` it only
    looks for a job that was started before. A job that is not `heavy` skips the queue.
    """
    state: _Job | None = st.session_state.get(f"job-{key}")
    if state is None or state.inputs != inputs:
        st.session_state.pop(f"job-{key}", None)
        if not start:
            return None
        state = st.session_state[f"job-{key}"] = _Job(inputs)
    slot = st.empty()
    if state.cancelled:
        with slot.container(horizontal=True, vertical_alignment="center"):
            message("Cancelled. There is no result.")
            st.button("Run again", key=f"again-{key}", on_click=setattr, args=(state, "cancelled", False))
        return None
    if not state.done:
        with slot.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(0.0, label)
            st.button("Cancel", key=f"cancel-{key}", on_click=_cancel, args=(state,))
        drawn = 0.0

        def progress(phase: str, done: float) -> None:
            nonlocal drawn
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                bar.progress(min(max(done, 0.0), 1.0), f"{label}: {phase}")
                drawn = time.monotonic()

        try:
            with _turn(progress, heavy):
                state.value = work(progress)
        except UfpmError as error:
            state.error = str(error)
        state.done = True
        slot.empty()
    if state.error:
        with slot:
            message(state.error, "error")
    return cast("T | None", state.value)


def _cancel(state: _Job) -> None:
    state.cancelled = not state.done


@contextmanager
def _turn(progress: Progress, heavy: bool) -> Iterator[None]:
    if not heavy:
        yield
        return
    ticket = object()
    with _TURNS:
        _QUEUE.append(ticket)
    try:
        while True:
            with _TURNS:
                if _TURNS.wait_for(lambda: _QUEUE[0] is ticket, _REDRAW_SECONDS):
                    break
                ahead = _QUEUE.index(ticket)
            progress(f"waiting in line, {ahead} ahead", 0.0)
        yield
    finally:
        with _TURNS:
            _QUEUE.remove(ticket)
            _TURNS.notify_all()
