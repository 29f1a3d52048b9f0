"""Work on a Streamlit page, with progress and Cancel. Nothing here blocks for more than a moment."""

import json
import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import streamlit as st

from ufpm_core import UfpmError
from ufpm_ui.shell import address, run_store, streamlit_internals, visitors
from ufpm_ui.shell.files import FILES, as_file
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.run_store import Run
from ufpm_ui.shell.scheduler import SCHEDULER, TooLong
from ufpm_ui.shell.visitors import Visitor
from ufpm_ui.shell.worker import Work, WorkerLostError

T = TypeVar("T")
_File = tuple[str, Work[bytes | Iterable[str]]]

UNASKED_SECONDS = 3.0  # of CPU, for work that nobody pressed a button for
_QUIET_SECONDS = 0.5  # work that ends sooner shows no progress bar
_REDRAW_SECONDS = 0.3
_ASK = "This needs more than a few seconds, so it waits for you to press Run."


class Finished(NamedTuple):
    inputs: Any
    value: Any


def visitor() -> Visitor:
    return Visitor(visitors.browser_of(st.context.cookies), address.tab())


def keep_tab() -> None:
    """Keep this tab's runs and uploads for as long as this session is connected."""
    if tab := address.tab_if_known():
        browser = visitors.browser_of(st.context.cookies)
        visitors.seen(Visitor(browser, tab), streamlit_internals.session_id())


def start(key: str, label: str, make: Callable[[], tuple[Any, Work[Any]]]) -> None:
    """For a click. `make` gives the inputs and the work, and `outcome` shows its UfpmError.

    Bad input does not cost the earlier result, which may have taken an hour.
    """
    try:
        run_store.start(visitor(), key, label, *make())
    except UfpmError as error:
        if not (run := find(key)):
            run_store.put(visitor(), key, run := Run(label, None))
        run.refusal = error.worded("page")


def find(key: str) -> Run | None:
    return run_store.find(visitor(), key)


def forget(key: str) -> None:
    run_store.put(visitor(), key, None)


def _result(key: str) -> Finished | None:
    run = find(key)
    job = run.job if run else None
    if run and job and job.future.done() and not job.future.exception():
        return Finished(run.inputs, job.future.result())
    return None


def is_awaited(key: str) -> bool:
    """Its result has come, or may yet come."""
    run = find(key)
    return bool(run and run.is_running) or _result(key) is not None


def outcome(key: str) -> Finished | None:
    """The result of the tab's last run under this key. Until there is one, draw its progress or its fate."""
    with _slot(key):
        _show(key)
    return _result(key)


def computed(key: str, inputs: Any, label: str, work: Work[T], *, ask: bool = False) -> T | None:
    """The value of `work`, for a view that follows from the address. It is kept until the inputs change.

    Work that proves long is stopped, and then waits for a button. With `ask` it waits from the start.
    """
    run = find(key)
    if run is None or run.inputs != inputs:
        if ask:
            run_store.put(visitor(), key, Run(label, inputs, note=_ASK))
        else:
            run_store.start(visitor(), key, label, inputs, work, UNASKED_SECONDS)
    # Not a callback, whose arguments would keep the data in the session, and be those of the last rerun.
    if st.session_state.get(f"run-{key}"):
        run_store.start(visitor(), key, label, inputs, work)
    with _slot(key):
        if _show(key):
            st.button("Run", key=f"run-{key}", type="primary")
    done = _result(key)
    return cast("T", done.value) if done else None


def button(label: str, key: str, wait: bool = False, **style: Any) -> bool:
    """A click is met when the button is next drawn without `wait`, so it acts on what was just typed."""
    clicked = st.session_state.setdefault("clicked-buttons", set())
    st.button(label, key=key, on_click=clicked.add, args=(key,), **style)
    is_due = key in clicked and not wait
    if is_due:
        clicked.remove(key)
    return is_due


def download_button(label: str, key: str, make: Callable[[], _File], **style: Any) -> None:
    """`make` gives the file's name and the work that writes it. The browser saves it when it is ready."""

    def named() -> tuple[str, Work[bytes]]:
        name, write = make()
        return name, partial(as_file, name, write)

    if button(label, key, **style):
        start(key, "Writing the file", named)
    if (run := find(key)) and outcome(key):
        st.html(_SAVE % json.dumps(f"{FILES}/{run.token}"), unsafe_allow_javascript=True, width="content")


# The element can be drawn again before the browser has fetched the file.
_SAVE = """<script>{
  const href = %s, saved = (window.ufpmSaved ??= new Set());
  if (!saved.has(href)) Object.assign(document.createElement("a"), { href, download: "" }).click();
  saved.add(href);
}</script>"""


def _slot(key: str) -> Any:
    """One container whatever it shows, so that the elements after it keep their positions."""
    return st.container(key=f"job-{key}", horizontal=True, vertical_alignment="center")


def _show(key: str) -> bool:
    """Returns whether the run ended with neither a result nor an error."""
    run = find(key)
    if run is None:
        return False
    problem = run.refusal
    if job := run.job:
        wait([job.future], max(0, run.started + _QUIET_SECONDS - time.monotonic()))
        if not job.future.done():
            _show_progress(key)
        elif isinstance(error := job.future.exception(), TooLong):
            run.end(_ASK)
        elif isinstance(error, WorkerLostError):
            run.end(error.worded("page"))
        elif isinstance(error, UfpmError):
            problem = problem or error.worded("page")
        elif error and not run.note:
            raise error
    if problem or run.note:
        message(problem or run.note, "error" if problem else "note")
    return bool(run.note)


@st.fragment(run_every=_REDRAW_SECONDS)
def _show_progress(key: str) -> None:
    run = find(key)
    job = run.job if run else None
    if not run or not job or job.future.done():
        st.rerun()
    ahead = SCHEDULER.ahead_of(job)
    phase = f"taking turns with other long runs, {ahead} ahead" if ahead else job.phase
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(job.share, literal(f"{run.label}: {phase}" if phase else run.label))
        st.button("Cancel", key=f"cancel-{key}", on_click=_cancel, args=(key,))


def _cancel(key: str) -> None:
    run = find(key)
    if run and run.is_running:
        run.end(run_store.CANCELLED)
