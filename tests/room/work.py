"""Work for the scheduler's tests. A worker imports it by name."""

import os
import time
from pathlib import Path

import numpy as np

from ufpm_core import InputError, mine


def pid(progress):
    return os.getpid()


def echo(value, progress):
    print("a stray line")
    return value


def refuse(progress):
    raise InputError("Bad data.")


def crash(progress):
    os._exit(1)


def spin(until, progress, reports=True):
    """Uses the CPU until this file exists. Its phase is its process and a count."""
    count = 0
    while not until.exists():
        count += 1
        if reports:
            progress(f"{os.getpid()} {count}", 0.5)
        else:
            until.with_suffix(".pid").write_text(str(os.getpid())) if count == 1 else None
    return "done"


def swell(progress):
    held = []
    for _ in range(60):
        held.append(np.ones(10_000_000, np.uint8))
        time.sleep(0.02)
    time.sleep(30)


def hold_and_fetch(uploads, database, progress):
    word = uploads.hold(database)
    return word, len(uploads.fetch(word))


def mine_when_told(database, request, progress):
    _wait_until_told(progress)
    return mine(database, request.minsup)


def make_when_told(make, progress):
    _wait_until_told(progress)
    return make(), None


def _wait_until_told(progress):
    """Stands for a long run, at no cost in CPU. It notes its start and its end in the folder $RUNS."""
    folder = Path(os.environ["RUNS"])
    with (folder / "log").open("a", buffering=1) as log:
        log.write("started\n")
        try:
            while not (folder / "go").exists():
                progress("waiting", 0.5)
                time.sleep(0.05)
        finally:
            log.write("ended\n")
