"""Worksheets and keys on A4. A worksheet's document is given no answer, so it can leak none."""

from collections.abc import Sequence
from typing import Any, Literal

from walkthroughs.export import svg
from walkthroughs.export.arranging import natural
from walkthroughs.export.scene import pane_of
from walkthroughs.export.typesetting import template, typeset
from walkthroughs.practice import LEVELS
from walkthroughs.steps.model import Look
from walkthroughs.worksheet.tasks import BLANK, tasks_of, usual_mistakes
from walkthroughs.worksheet.variant import Variant

Sheet = dict[str, Any]


def worksheet(variant: Variant) -> Sheet:
    tasks = [
        {"title": t.title, "prompt": t.prompt, "table": t.blanks, "fills": t.fills, "new-page": t.new_page}
        for t in tasks_of(variant)
    ]
    return {**_heading(variant, "worksheet"), "key": False, "tasks": tasks}


def key(variant: Variant, seed: int) -> Sheet:
    tasks = [
        {
            "title": task.title,
            "prompt": task.prompt,
            "table": task.answers,
            "figures": [_figure(looks) for looks in task.figures],
            "working": task.working,
        }
        for task in tasks_of(variant)
    ]
    origin = (
        f"From seed {seed}. To step through the answer, open Practice with {variant.algorithm.name}, "
        f"this level and the seed {variant.exercise.seed}."
    )
    more = {"key": True, "tasks": tasks, "origin": origin, "mistakes": usual_mistakes(variant)}
    return {**_heading(variant, "key"), **more}


def printed(sheet: Sheet, to: Literal["pdf", "png"] = "pdf") -> list[bytes]:
    """One PDF, or a PNG for each page."""
    return typeset(template(__package__, "sheet.typ"), {"sheet": sheet, "blank": BLANK}, to, ppi=110)


def _heading(variant: Variant, kind: str) -> Sheet:
    return {
        "title": f"{variant.algorithm.name} {kind}",
        "name": f"{LEVELS[variant.exercise.level].name} · {variant.name}",
        "setting": variant.setting,
        "transactions": variant.table,
    }


def _figure(looks: Sequence[Look]) -> dict[str, Any]:
    panels = natural([pane_of(look) for look in looks])
    width, height = panels[-1].x + panels[-1].width, max(panel.height for panel in panels)
    drawn = svg.document("".join(panel.svg() for panel in panels), width, height)
    return {"svg": drawn, "width": width, "alt": panels[0].pane.title}
