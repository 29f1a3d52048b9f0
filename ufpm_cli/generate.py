"""`ufpm generate`: write synthetic uncertain data, or give probabilities to a certain file."""

import argparse
import sys

from ufpm_cli.options import add_reading_options, read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_core import Database, InputError
from ufpm_core.analysis.survey import summarise
from ufpm_core.formats import DATA_FORMATS, write_data
from ufpm_core.generate import (
    DEFAULT_DISTRIBUTION,
    DISTRIBUTIONS,
    DistributionLike,
    Uniform,
    generate,
    with_probabilities,
)
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show

SHAPE = {"transactions": 10_000, "items": 1000, "length": 12}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shape = parser.add_argument_group("transactions")
    shape.add_argument("--transactions", type=int, metavar="N", help=f"(default: {SHAPE['transactions']})")
    shape.add_argument(
        "--items", type=int, metavar="N", help=f"how many there are (default: {SHAPE['items']})"
    )
    shape.add_argument("--length", type=float, metavar="L", help=f"the mean (default: {SHAPE['length']})")
    shape.add_argument(
        "--from",
        dest="source",
        metavar="FILE",
        help="take them from a certain (FIMI) file, or - for standard input",
    )
    values = parser.add_argument_group(
        "probabilities", "A normal distribution truncated to [0, 1], or a range."
    )
    values.add_argument(
        "--distribution",
        type=int,
        metavar="CODE",
        help=f"1 to 15, as in thesis Table A.1 (default: {DEFAULT_DISTRIBUTION}, nearly uniform)",
    )
    default = DISTRIBUTIONS[DEFAULT_DISTRIBUTION]
    values.add_argument("--mean", type=float, help=f"in place of a code (default: {default.mean:g})")
    values.add_argument(
        "--deviation", type=float, help=f"in place of a code (default: {default.deviation:g})"
    )
    values.add_argument("--range", metavar="LOW-HIGH", help="uniform, such as 0.5-0.6, as in the BLIMP paper")
    values.add_argument("--decimals", type=int, default=2, metavar="N", help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    add_reading_options(parser)
    add_format_option(parser, DATA_FORMATS)
    add_output_option(parser)


def run(arguments: argparse.Namespace) -> None:
    distribution, seed, decimals = _distribution(arguments), arguments.seed, arguments.decimals
    given = _given(arguments, *SHAPE)
    if arguments.source is None:
        shape = SHAPE | given
        length = given.get("length", max(min(shape["length"], shape["items"]), 1))
        database = generate(
            shape["transactions"], shape["items"], length, distribution, seed, decimals=decimals
        )
    elif given:
        raise InputError(f"--from brings its own transactions. Leave out --{next(iter(given))}.")
    else:
        database = with_probabilities(_read(arguments), distribution, seed, decimals=decimals)
    write_output(write_data(database, arguments.format), arguments.output)
    summary = summarise(database)
    print(
        f"Wrote {counted(summary.transactions, 'transaction')} and {counted(summary.items, 'item')}: "
        f"mean length {show(summary.mean_length)}, density {show(summary.density)}.",
        file=sys.stderr,
    )


def _given(arguments: argparse.Namespace, *names: str) -> dict[str, int]:
    return {name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None}


def _distribution(arguments: argparse.Namespace) -> DistributionLike:
    own = _given(arguments, "mean", "deviation")
    if bool(own) + len(_given(arguments, "distribution", "range")) > 1:
        raise InputError("Give either --distribution, or --mean and --deviation, or --range.")
    if arguments.range is not None:
        return Uniform.parse(arguments.range)
    if arguments.distribution is None:
        return DISTRIBUTIONS[DEFAULT_DISTRIBUTION]._replace(**own)
    return int(arguments.distribution)


def _read(arguments: argparse.Namespace) -> Database:
    database = read_data(arguments, arguments.source)
    if not database.is_certain:
        print("Note: The file's own probabilities are replaced.", file=sys.stderr)
    return database
