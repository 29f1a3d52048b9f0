"""Parse the command line, run one command, and turn errors into a message and an exit status."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from ufpm_cli.interrupts import stopped_by_ctrl_c

# Each is a module here with `add_arguments(parser)` and `run(arguments)`. Only the chosen one is imported.
COMMANDS = {
    "app": "start the app in a browser (the default)",
    "mine": "find the frequent itemsets of a file",
    "rules": "find the association rules of a file",
    "compare": "count candidates and nodes of several algorithms",
    "explain": "work out one itemset's support and bounds",
    "experiment": "reproduce a figure or table of the thesis's chapter 5",
    "generate": "write synthetic uncertain data",
    "export": "save a walkthrough as HTML, slides, a picture or LaTeX",
    "worksheet": "write worksheets, their keys and question banks",
    "homework": "make an assignment, as a link and a file",
    "mark": "mark hand-ins into a gradebook and feedback",
    "site": "write the course as a static site",
}
BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` this is the whole process, and so it also takes charge of Ctrl-C."""
    # At its usual pace, collecting garbage takes half the time of a long walkthrough. The last
    # collection would walk all of numba, for a tenth of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if argv is not None:
        return _run(list(argv))
    # Nothing here multiplies matrices, and numpy's idle threads would spin on the miner's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return stopped_by_ctrl_c(lambda: _run(sys.argv[1:]))


def _run(words: list[str]) -> int:
    # Only now, because loading numpy takes long enough for a Ctrl-C to come.
    from ufpm_cli.output import settle_output
    from ufpm_core.errors import UfpmError

    if not words or (words[0].startswith("--") and words[0] != "--help"):
        words.insert(0, "app")
    try:
        arguments = _parser(words[0]).parse_args(words)
        settle_output(arguments)
        arguments.run(arguments)
        sys.stdout.flush()
    except UfpmError as error:
        print(f"ufpm: {error.worded('command')}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("ufpm: Out of memory, so there is no result. Use less data, or raise minsup.", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ufpm", description="Frequent pattern mining on uncertain data.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = importlib.import_module(f"ufpm_cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
