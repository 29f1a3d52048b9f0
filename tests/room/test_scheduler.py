"""Small jobs, long jobs and their ends, in real worker processes."""

from functools import partial

import numpy as np
import psutil
import pytest

from tests.room import work
from tests.room.waiting import PATIENCE, eventually
from ufpm_core import InputError, LimitError, fast, mine
from ufpm_ui.shell import scheduler
from ufpm_ui.shell.worker import Stopped


@pytest.fixture
def jobs(monkeypatch):
    for name in ("SMALL_SECONDS", "TURN_SECONDS", "GRACE_SECONDS"):
        monkeypatch.setattr(scheduler, name, 0.2)
    made = scheduler.Scheduler()
    yield made
    made.close()


def test_values_errors_and_crashes_come_back_and_the_worker_is_used_again(jobs):
    def run(function):
        return jobs.submit(function, "a").future.result(PATIENCE)

    first = run(work.pid)
    large = jobs.submit(partial(work.echo, np.arange(1_000_000)), "a")
    assert large.future.result(PATIENCE).sum() == 499_999_500_000
    assert 8_000_000 < large.size < 8_200_000
    with pytest.raises(InputError, match="Bad data"):
        run(work.refuse)
    with pytest.raises(RuntimeError, match="TypeError"):
        run(work.echo)
    assert run(work.pid) == first
    with pytest.raises(LimitError, match="without a result"):
        run(work.crash)
    assert run(work.pid) != first


def test_long_jobs_take_turns_and_a_small_one_waits_for_none_of_them(jobs, tmp_path):
    long = [jobs.submit(partial(work.spin, tmp_path / "end"), browser) for browser in "aab"]
    eventually(lambda: all(job.turns >= 2 for job in long))
    assert jobs.submit(partial(work.echo, 18), "a").future.result(PATIENCE) == 18
    with jobs._changed:
        assert sorted(jobs.ahead_of(job) or 0 for job in long) == [0, 1, 2]
    (tmp_path / "end").touch()
    assert [job.future.result(PATIENCE) for job in long] == ["done"] * 3


def test_a_job_that_must_wait_for_its_first_turn_holds_no_worker(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 1000)
    first = jobs.submit(partial(work.spin, tmp_path / "first"), "a")
    eventually(lambda: first.turns)
    second = jobs.submit(partial(work.spin, tmp_path / "second"), "b")
    eventually(lambda: jobs.ahead_of(second) == 1)
    assert second.worker is None
    (tmp_path / "second").touch()
    jobs.cancel(first)
    assert second.future.result(PATIENCE) == "done"


def test_tiny_data_with_millions_of_itemsets_is_mined_one_tab_at_a_time(jobs, monkeypatch):
    monkeypatch.setattr(scheduler, "SMALL_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 1000)
    fast.warm_up()
    mining = partial(mine, [dict.fromkeys(map(str, range(20)), 1)] * 3, 1)
    tabs, under_way = [jobs.submit(mining, browser) for browser in "abc"], set()

    def all_done():
        with jobs._changed:
            under_way.add(sum(tab.turns > 0 and not tab.future.done() for tab in tabs))
        return all(tab.future.done() for tab in tabs)

    eventually(all_done)
    assert max(under_way) == 1
    assert [len(tab.future.result().itemsets) for tab in tabs] == [2**20 - 1] * 3


def test_one_browser_cannot_fill_the_slots(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "SMALL_SECONDS", 1000)
    many = [jobs.submit(partial(work.spin, tmp_path / "end"), "a") for _ in range(10)]
    assert jobs.submit(partial(work.echo, 1), "b").future.result(PATIENCE) == 1
    assert sum(job.worker is not None for job in many) == scheduler.SMALL_SLOTS_EACH


def test_work_that_never_reports_is_killed_when_cancelled(jobs, tmp_path):
    job = jobs.submit(partial(work.spin, tmp_path / "end", reports=False), "a")
    eventually(lambda: job.turns)
    process = psutil.Process(int((tmp_path / "end.pid").read_text()))
    jobs.cancel(job)
    with pytest.raises(Stopped):
        job.future.result(PATIENCE)
    eventually(lambda: not process.is_running())


def test_a_job_is_ended_at_its_limits_of_time_and_memory(jobs, tmp_path, monkeypatch):
    with pytest.raises(scheduler.TooLong):
        jobs.submit(partial(work.spin, tmp_path / "end"), "a", max_seconds=0.1).future.result(PATIENCE)
    monkeypatch.setattr(scheduler, "JOB_BYTES", 300_000_000)
    with pytest.raises(LimitError, match="more memory"):
        jobs.submit(work.swell, "a").future.result(PATIENCE)
