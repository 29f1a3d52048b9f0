"""A problem and its marks as the JSON that the builder reads. builder/sheet.js has the types."""

from collections.abc import Collection, Mapping
from typing import Any

from ufpm_core.model.notation import braces
from ufpm_core.model.threshold import Minsup
from walkthroughs.practice.building.answer import MAX_VALUE, MAX_WRITTEN, model_answer
from walkthroughs.practice.building.fields import fields_of
from walkthroughs.practice.building.problems import SOURCES, TASKS, Problem
from walkthroughs.practice.building.result import Marked
from walkthroughs.steps.text.arithmetic import listing


def sheet(problem: Problem, tasks: Collection[str] | None = None) -> dict[str, Any]:
    """It holds no answer to a task that is set. `given` holds the sources of those that are not."""
    wanted = [task for task in problem.tasks if tasks is None or task in tasks]
    algorithm, show, right = problem.algorithm, problem.show, model_answer(problem)
    certain, suffix = algorithm.needs_certain_data, braces([problem.projected])
    words = _task_words(problem)
    return {
        "items": [{"name": item, "support": show(support)} for item, support in problem.supports.items()],
        "supportWord": algorithm.support_word,
        "certain": certain,
        "transactions": [
            {
                "name": problem.database.label(number),
                "cells": [
                    (item if certain else show(row[item])) if item in row else "" for item in problem.supports
                ],
            }
            for number, row in enumerate(problem.rows)
        ],
        "projected": problem.projected,
        "trees": {
            task: {
                "title": title,
                "fields": [field._asdict() for field in fields_of(algorithm, task != "tree")],
            }
            for task, title in (
                ("tree", problem.teaching.tree),
                ("projection", f"{suffix}-projected tree"),
                ("pruning", f"{suffix}-projected tree, pruned"),
            )
        },
        "tasks": [
            {"key": task, "title": TASKS[task], "source": SOURCES.get(task), **words[task]} for task in wanted
        ],
        "given": {
            SOURCES[task]: right[SOURCES[task]] for task in wanted if SOURCES.get(task, task) not in wanted
        },
        "limits": {"written": MAX_WRITTEN, "value": MAX_VALUE},
    }


def _task_words(problem: Problem) -> dict[str, dict[str, str]]:
    """For each task what to do, and the title and the value column of its table."""
    algorithm, item, suffix = problem.algorithm, problem.projected, braces([problem.projected])
    minsup = f"minsup {Minsup(problem.task.minsup)}"
    summed = "sum of caps" if algorithm.has_caps else algorithm.support_word
    found, value = (
        ("candidate", "bound") if algorithm.has_bounds else ("frequent itemset", algorithm.support_word)
    )

    def values(projected: bool) -> str:
        return listing([field.name for field in fields_of(algorithm, projected)])

    meaning = (
        f" s is the expected support of {suffix} on the paths through a node."
        * algorithm.merges_on_probability
    )
    return {
        "tree": {
            "prompt": f"Build the {problem.teaching.tree} at {minsup}, one transaction at a time, "
            f"in the order of the columns. Give each node its {values(False)}."
        },
        "header": {
            "prompt": f"Give each item’s {summed} in the tree.",
            "table": "Header table",
            "value": summed,
        },
        "projection": {
            "prompt": f"Project on {item}, one of its nodes at a time. "
            f"Give each node its {values(True)}.{meaning}"
        },
        "pruning": {
            "prompt": f"Give each item’s {summed}, and keep or prune it at {minsup}. "
            "Then merge any paths that have become equal.",
            "table": f"Header table of {suffix}",
            "value": summed,
        },
        "candidates": {
            "prompt": f"List each {found} that this tree leads to at {minsup}, with its {value}. "
            "Project further, in your head or on paper, for the longer ones.",
            "table": f"{found.capitalize()}s",
            "value": value,
        },
    }


def rules(problem: Problem) -> list[str]:
    """The algorithm in a few lines, for a student who practises."""
    teaching, fields = problem.teaching, fields_of(problem.algorithm, projected=False)
    joins = {"sum": "add to the {}", "max": "keep the larger {}", "key": "needs the same {}"}
    return [
        "Leave out the items below minsup",
        *teaching.enter_code,
        "A merge: " + "; ".join(joins[field.join].format(field.name) for field in fields),
        f"Projecting on x: {teaching.carry_code[0]}",
        *teaching.carry_code[1:],
    ]


def report(marks: Mapping[str, Marked]) -> dict[str, Any]:
    return {
        task: {
            "earned": marked.earned,
            "outOf": marked.out_of,
            "followed": marked.followed,
            "faults": [
                {name: getattr(fault, name) for name in ("says", "place", "nodes", "items")}
                for fault in marked.faults
            ],
            "nodes": [note._asdict() for note in marked.nodes],
            "rows": [note._asdict() for note in marked.rows],
        }
        for task, marked in marks.items()
    }
