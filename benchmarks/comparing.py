"""Time a sweep and the default experiments. Prints Markdown.

python -m benchmarks.comparing
"""

from fractions import Fraction

from benchmarks.timing import seconds, table, verdict
from ufpm_core import fast
from ufpm_core.analysis import Grid, run_experiments, spaced, sweep
from ufpm_core.generate import generate


def main() -> None:
    fast.warm_up()
    database, minsups = generate(10_000, items=100, length=12), spaced(Fraction(5), Fraction(100))
    results = (
        (
            f"Sweep of minsup 5 to 100: {len(minsups)} points, 5 algorithms, 10,000 transactions, 100 items",
            seconds(lambda _: sweep(database, minsups)),
            10,
        ),
        (
            f"Default experiments: {len(Grid().settings())} data sets, 3 algorithms",
            seconds(lambda _: run_experiments()),
            20,
        ),
    )
    rows = ((what, f"{taken:.1f} s", f"{goal} s", verdict(taken <= goal)) for what, taken, goal in results)
    print(table(("What", "Measured", "Goal", "Result"), rows))


if __name__ == "__main__":
    main()
