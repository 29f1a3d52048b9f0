"""The option `--bounds`, which loads a user's rules before anything asks for them."""

import argparse
import sys
from typing import Any

from ufpm_core.bounds.loading import EXAMPLE, load_bounds


class _LoadBounds(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        for algorithm in load_bounds(values):
            print(f"Loaded {algorithm.name} as '{algorithm.key}'. {algorithm.fault}".strip(), file=sys.stderr)


def add_bounds_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bounds",
        action=_LoadBounds,
        metavar="FILE.py",
        help=f"run this file and add the rules that it names; '{EXAMPLE}' is one to start from",
    )
