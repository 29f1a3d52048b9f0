"""The programs that the mining benchmark times beside ours. Each runs as a process of its own.

python benchmarks/peers.py yardstick retail.dat OUTPUT
python benchmarks/peers.py pami DATA OUTPUT MINSUP
python benchmarks/peers.py mlxtend retail.dat OUTPUT SHARE MINCONF
python benchmarks/peers.py convert DATA OUTPUT      (to PAMI's layout; not timed)
"""

import sys


def yardstick(source: str, output: str) -> None:
    """The unit Y: Borgelt's FP-growth in C (pyfim), on retail without probabilities, at a count of 17."""
    import fim

    with open(source) as lines:  # noqa: PTH123 (importing pathlib would lengthen Y)
        found = fim.fpgrowth([line.split() for line in lines], target="s", supp=-17, report="a")
    with open(output, "w") as file:  # noqa: PTH123
        file.writelines(f"{' '.join(items)} {count}\n" for items, count in found)


def pami(source: str, output: str, minsup: str) -> None:
    from PAMI.uncertainFrequentPattern.basic.TubeP import TubeP

    # PAMI takes an int as a count and a float as a share.
    miner = TubeP(source, int(minsup))
    miner.mine()
    miner.save(output)


def mlxtend(source: str, output: str, share: str, minconf: str) -> None:
    from pathlib import Path

    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    rows, encoder = [line.split() for line in Path(source).read_text().splitlines()], TransactionEncoder()
    matrix = encoder.fit(rows).transform(rows, sparse=True)
    frame = pd.DataFrame.sparse.from_spmatrix(matrix, columns=encoder.columns_)  # type: ignore[attr-defined]
    frequent = fpgrowth(frame, float(share), use_colnames=True)
    association_rules(frequent, len(rows), min_threshold=float(minconf)).to_csv(output)


def convert(source: str, output: str) -> None:
    """`a:0.9 b:0.4` becomes `a<TAB>b:0.9<TAB>0.4`."""
    from pathlib import Path

    with Path(source).open() as lines, Path(output).open("w") as file:
        for line in lines:
            columns = zip(*(entry.split(":") for entry in line.split()), strict=True)
            file.write(":".join(map("\t".join, columns)) + "\n")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
