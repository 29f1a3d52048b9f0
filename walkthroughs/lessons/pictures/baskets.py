"""The transactions as rows of bars, and what each adds to an itemset's support."""

from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures.drawing import Picture


def baskets(known: Facts, itemset: str = "", only: str = "") -> Picture:
    """`only` names the transactions to show, with spaces between them."""
    members, certain = known.named(itemset), known.data.certain
    terms = known.terms(itemset) if itemset else {}
    rows = []
    for name in only.split() or known.rows:
        row, term = known.rows[name], terms.get(name)
        cells = [
            {
                "p": float(row[item]),
                "text": item if certain else known.show(row[item]),
                "lit": bool(term) and item in members,
            }
            if item in row
            else None
            for item in known.items
        ]
        working = " × ".join(map(known.show, term.probabilities)) if term and not certain else ""
        rows.append(
            {"name": name, "cells": cells, "working": working, "adds": term and known.show(term.product)}
        )
    total = itemset and {
        "heading": known.written(itemset),
        "label": "support" if certain else "expected support",
        "text": known.show(known.support(itemset)),
    }
    return {"kind": "baskets", "items": known.items, "certain": certain, "rows": rows, "total": total or None}
