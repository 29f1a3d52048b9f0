"""The options that `ufpm worksheet` and `ufpm homework` share: a seed or a table, and the tasks."""

import argparse
from collections.abc import Mapping
from typing import Any

from ufpm_cli.options import add_data_options, read_data
from ufpm_core import InputError
from walkthroughs.homework.setting import OwnTable, new_seed
from walkthroughs.practice import LEVELS


def add_setting_options(parser: argparse.ArgumentParser, usual: Mapping[str, int]) -> None:
    listed = ",".join(f"{task}={marks}" for task, marks in usual.items())
    parser.add_argument("--tasks", metavar="TASK[=MARKS],…", help=f"(default: {listed})")
    group = parser.add_argument_group("without DATA", "Each student gets a table of their own.")
    group.add_argument("--level", choices=LEVELS, type=str.lower, help="(default: medium)")
    group.add_argument(
        "--seed", type=int, metavar="S", help="gives the same tables again (default: a new one)"
    )
    add_data_options(parser, optional=True)


def source_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Either `table`, or `seed` and `level`. An option of the other kind is refused, not ignored."""
    if arguments.data is None:
        for name in ("minsup", "order"):
            if getattr(arguments, name) is not None:
                raise InputError(f"--{name} is for a table of your own. Name its file too.")
        return {
            "seed": new_seed() if arguments.seed is None else arguments.seed,
            "level": arguments.level or "medium",
        }
    for name in ("seed", "level", "variants"):
        if getattr(arguments, name, None) is not None:
            raise InputError(f"--{name} is for generated tables. With DATA, the whole class gets that table.")
    return {"table": OwnTable.of(read_data(arguments), arguments.minsup, arguments.order, arguments.clusters)}
