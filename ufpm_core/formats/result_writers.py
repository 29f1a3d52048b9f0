"""Write frequent itemsets as a table, CSV, JSON or SPMF's lines."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from ufpm_core.errors import InputError
from ufpm_core.formats.spelling import guard_formula, native_name, text_table
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_core.model.result import Itemsets, Result

RESULT_FORMATS = ("table", "csv", "json", "spmf")
_ROWS_PER_CHUNK = 50_000
_NUMBER = "%.12g"  # more digits would show the noise of a float sum


def write_result(result: Result, format: str = "table") -> Iterator[str]:
    """The result as chunks of text.

    Args:
        result: The frequent itemsets, as `mine` gives them.
        format: "table", "csv", "json" or "spmf".
    """
    if format not in RESULT_FORMATS:
        raise InputError(f"The format must be one of {', '.join(RESULT_FORMATS)}, not '{format}'.")
    return {"table": _table, "csv": _csv, "json": _json, "spmf": _spmf}[format](result)


def nothing_frequent(result: Result) -> str:
    """What to say of an empty result: how close the best item came."""
    opening = f"No itemset reaches minsup {show(result.minsup, digits=15)}."
    if result.minprob:
        return f"{opening[:-1]} with a probability of {show(result.minprob, digits=15)}. Lower one of them."
    if result.best_item is None:
        return f"{opening} Every transaction is empty."
    (item,), support = result.best_item
    return f"{opening} The best item, {item}, reaches {show(support, result.minsup)}, so try a lower minsup."


def _table(result: Result) -> Iterator[str]:
    shown = {support: show(support, result.minsup) for support in set(result.itemsets.supports.tolist())}
    rows = [[braces(items), shown[support]] for items, support in result.itemsets]
    header = ["Itemset", "Expected support"]
    if result.itemsets.probabilities is not None:
        header.append("Probability")
        for row, probability in zip(rows, result.itemsets.probabilities.tolist(), strict=True):
            row.append(show(probability, result.minprob))
    yield text_table(header, rows)


def _csv(result: Result) -> Iterator[str]:
    names = [native_name(name).replace('"', '""') for name in result.itemsets.names]
    quote = '"' if any('"' in name for name in names) else ""
    first = [quote + guard_formula(name) for name in names]
    measures = result.itemsets.measures
    yield f"items,size,{','.join(measures)}\n"
    ending = f"{quote},SIZE{f',{_NUMBER}' * len(measures)}\n"
    yield from _lines(result.itemsets, first, [" " + name for name in names], ending)


def _spmf(result: Result) -> Iterator[str]:
    names = [native_name(name) + " " for name in result.itemsets.names]
    probability = f" #PROB: {_NUMBER}" * (result.minprob is not None)
    return _lines(result.itemsets, names, names, f"#SUP: {_NUMBER}{probability}\n")


def _json(result: Result) -> Iterator[str]:
    names = [json.dumps(name, ensure_ascii=False) for name in result.itemsets.names]
    first, later = [',\n{"items": [' + name for name in names], [", " + name for name in names]
    measures = "".join(f', "{name}": {_NUMBER}' for name in result.itemsets.measures)
    chunks = _lines(result.itemsets, first, later, f"]{measures}}}")
    yield json.dumps(result.summary()).removesuffix("}") + ', "itemsets": ['
    yield next(chunks, "").removeprefix(",")
    yield from chunks
    yield "\n]}\n"


def _lines(itemsets: Itemsets, first: Sequence[str], later: Sequence[str], ending: str) -> Iterator[str]:
    """Spell each itemset from its first item, its later items, and an ending that takes its measures."""
    firsts, laters = (
        np.array([n.replace("%", "%%") for n in names], dtype=object) for names in (first, later)
    )
    sizes, measures = itemsets.sizes, np.column_stack(list(itemsets.measures.values()))
    # Each run of one size is a matrix of codes.
    cuts = sorted({*range(0, len(sizes), _ROWS_PER_CHUNK), *(np.flatnonzero(np.diff(sizes)) + 1).tolist()})
    for start, end in zip(cuts, [*cuts[1:], len(sizes)], strict=False):
        size = int(sizes[start])
        codes = itemsets.codes[itemsets.starts[start] : itemsets.starts[end]].reshape(-1, size)
        pieces = np.empty((end - start, size + 1), dtype=object)
        pieces[:, 0], pieces[:, 1:size] = firsts[codes[:, 0]], laters[codes[:, 1:]]
        pieces[:, size] = ending.replace("SIZE", str(size))
        yield "".join(pieces.ravel().tolist()) % tuple(measures[start:end].ravel().tolist())
