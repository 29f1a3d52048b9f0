"""Compile or load the miner of a rule on first use, and run it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.fast.jit import in_background, load_numba
from ufpm_core.model.database import Database
from ufpm_core.model.result import Result
from ufpm_core.model.task import POLL_SECONDS, Progress, Task
from ufpm_core.rules import Rule

Miner = Callable[[Database, Task, Progress], Result]

_miners: dict[Rule | None, Miner] = {}  # None stands for the exact miner
_loading = threading.Lock()


def mine_fast(database: Database, task: Task, progress: Progress) -> Result:
    """An exception from `progress`, of any kind, stops the kernels and is passed on."""
    rule = task.algorithm.rule
    miner = _miners.get(rule) or _load_while_reporting(rule, progress)
    return miner(database, task, progress)


def is_loaded(rule: Rule | None) -> bool:
    return rule in _miners


def is_loading() -> bool:
    return _loading.locked()


def warm_up() -> None:
    """Compile or load all that the built-in algorithms need. Safe on a background thread."""
    for rule in (None, *(algorithm.rule for algorithm in ALGORITHMS.values())):
        _load(rule)


def _load(rule: Rule | None) -> Miner:
    with _loading:
        load_numba()
        from ufpm_core.fast import engine

        grow_trees = None
        if rule:
            from ufpm_core.fast.trees import grower

            grow_trees = grower(rule)
        return _miners.setdefault(rule, partial(engine.run, grow_trees=grow_trees))


def _load_while_reporting(rule: Rule | None, progress: Progress) -> Miner:
    """A compilation cannot be interrupted, so it runs on a thread that a cancelled run leaves behind."""
    loaded: Future[Miner] = Future()

    def load() -> None:
        try:
            loaded.set_result(_load(rule))
        except BaseException as error:
            loaded.set_exception(error)

    in_background(load)
    while wait([loaded], POLL_SECONDS).not_done:
        progress("load", 0.0)
    return loaded.result()
