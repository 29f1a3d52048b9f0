"""Work for the scheduler's tests. A worker imports it by name."""

import os
import time

import numpy as np

from ufpm_core import InputError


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
