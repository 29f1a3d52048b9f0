"""What the server keeps for a tab, and when it lets go."""

import gc
import time
import weakref
from functools import partial

import pytest

from tests.room import work
from tests.room.waiting import PATIENCE, eventually
from ufpm_core import InputError
from ufpm_core.generate import generate
from ufpm_ui.shell import run_store, upload_cache, visitors
from ufpm_ui.shell.scheduler import SCHEDULER
from ufpm_ui.shell.upload_cache import Uploads
from ufpm_ui.shell.visitors import Visitor

FIRST, SECOND, STRANGER = Visitor("a", "1"), Visitor("a", "2"), Visitor("b", "1")


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for module in (run_store, upload_cache):
        monkeypatch.setattr(module, "LARGE_BYTES", 50_000)
    yield
    for visitor in (FIRST, STRANGER):
        Uploads(visitor).forget()
    SCHEDULER.close()


def large(seed):
    return generate(1000, 20, 10, seed=seed)


def later(seconds, monkeypatch, connected=()):
    """Housekeeping, after this long."""
    real = time.monotonic
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: real() + seconds)
        visitors.look_for_tabs(connected.__contains__)
        run_store.sweep()
        upload_cache.sweep()
    for presence in visitors._present.values():
        presence.last_seen = min(presence.last_seen, real())


def test_a_large_upload_frees_the_one_that_it_replaces_in_its_own_tab_alone():
    small, other_tabs = Uploads(FIRST).hold(generate(10)), Uploads(SECOND).hold(large(0))
    uploads = [large(seed) for seed in range(1, 6)]
    words, alive = [Uploads(FIRST).hold(data) for data in uploads], list(map(weakref.ref, uploads))
    del uploads
    gc.collect()
    assert [data() is not None for data in alive] == [False] * 4 + [True]
    assert [len(Uploads(FIRST).fetch(word)) for word in (small, other_tabs, words[-1])] == [10, 1000, 1000]
    for visitor, word in ((FIRST, words[0]), (STRANGER, words[-1])):
        with pytest.raises(InputError, match="expired"):
            Uploads(visitor).fetch(word)


def test_an_upload_goes_some_time_after_the_last_tab_that_used_it(monkeypatch):
    word, small = Uploads(FIRST).hold(large(1)), Uploads(FIRST).hold(generate(10))
    Uploads(SECOND).fetch(word)
    visitors.seen(SECOND, "session")
    later(1000, monkeypatch, connected=["session"])
    assert upload_cache.held_bytes() > 100_000
    later(1000, monkeypatch)
    assert upload_cache.held_bytes() < 20_000
    assert len(Uploads(FIRST).fetch(small)) == 10
    later(10_000, monkeypatch)
    assert upload_cache.held_bytes() == 0


def test_a_browser_with_many_tabs_loses_its_own_uploads_and_no_others(monkeypatch):
    monkeypatch.setattr(upload_cache, "MAX_BYTES", 400_000)
    monkeypatch.setattr(upload_cache, "MAX_BYTES_EACH", 250_000)
    theirs = Uploads(STRANGER).hold(large(0))
    for tab in range(1, 9):
        Uploads(Visitor("a", str(tab))).hold(large(tab))
    assert upload_cache.held_bytes() <= 400_000
    assert len(Uploads(STRANGER).fetch(theirs)) == 1000


def test_a_worker_holds_and_fetches_in_the_server():
    job = SCHEDULER.submit(partial(work.hold_and_fetch, Uploads(FIRST), large(1)), "a")
    word, length = job.future.result(PATIENCE)
    assert len(Uploads(SECOND).fetch(word)) == length == 1000


def test_a_run_ends_when_it_is_replaced_or_its_tab_has_gone(monkeypatch, tmp_path):
    endless = partial(work.spin, tmp_path / "never")
    first = run_store.start(FIRST, "key", "Running", 1, endless)
    assert run_store.start(FIRST, "key", "Running", 1, endless) is first
    replaced, second = first.job, run_store.start(FIRST, "key", "Running", 2, endless)
    eventually(replaced.future.done)
    abandoned = second.job
    visitors.seen(FIRST, "session")
    later(30, monkeypatch, connected=["session"])
    assert second.is_running
    later(30, monkeypatch)
    eventually(abandoned.future.done)
    assert second.note == run_store.ABANDONED


def test_large_results_are_freed_past_their_bound_and_after_their_tab(monkeypatch):
    monkeypatch.setattr(run_store, "MAX_BYTES", 350_000)
    sizes = [(FIRST, 10), (FIRST, 100_000), (FIRST, 110_000), (STRANGER, 120_000), (FIRST, 200_000)]
    runs = [
        run_store.start(visitor, str(size), "Running", None, partial(work.echo, bytes(size)))
        for visitor, size in sizes
    ]
    eventually(lambda: not any(run.is_running for run in runs))
    visitors.seen(FIRST, "session")
    later(5, monkeypatch, connected=["session"])
    assert [run.note == run_store.EXPIRED for run in runs] == [False, True, False, True, False]
    later(100, monkeypatch)
    assert [run.note == run_store.EXPIRED for run in runs] == [False, True, True, True, True]
