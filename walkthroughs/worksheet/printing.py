"""Worksheets and keys on A4. A worksheet's document is given no answer, so it can leak none."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ufpm_core.model.notation import counted
from walkthroughs.export import svg
from walkthroughs.export.panels import Panel, extent, natural
from walkthroughs.export.panes import pane_of
from walkthroughs.export.typesetting import template, typeset
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet.tasks import Task, tasks_of, usual_mistakes
from walkthroughs.worksheet.variant import Variant

Sheet = dict[str, Any]


def worksheet(variant: Variant, marks: Mapping[str, int] | None = None) -> Sheet:
    tasks = tasks_of(variant, marks)
    asked = [{**_asked(t), "table": t.blanks, "fills": t.fills, "new-page": t.new_page} for t in tasks]
    return {**_heading(variant, "worksheet", tasks), "key": False, "tasks": asked}


def key(variant: Variant, seed: int, marks: Mapping[str, int] | None = None) -> Sheet:
    tasks = tasks_of(variant, marks)
    answered = [
        {
            **_asked(task),
            "table": task.answers,
            "figures": [natural([pane_of(look) for look in looks]) for looks in task.figures],
            "working": task.working,
        }
        for task in tasks
    ]
    origin = "To step through the answer, open this table on the Step through page."
    if variant.exercise:
        origin = (
            f"From seed {seed}. To step through the answer, open Practice with {variant.algorithm.name}, "
            f"this level and the seed {variant.exercise.seed}."
        )
    more = {"key": True, "tasks": answered, "origin": origin, "mistakes": usual_mistakes(variant)}
    return {**_heading(variant, "key", tasks), **more}


def printed(sheet: Sheet, to: Literal["pdf", "png"] = "pdf") -> list[bytes]:
    """One PDF, or a PNG for each page."""
    tasks = [{**task, "figures": list(map(_figure, task.get("figures", ())))} for task in sheet["tasks"]]
    return typeset(template(__package__, "sheet.typ"), {"sheet": {**sheet, "tasks": tasks}}, to, ppi=110)


def _asked(task: Task) -> Sheet:
    return {"title": task.title, "prompt": task.prompt, "marks": counted(task.marks, "mark")}


def _heading(variant: Variant, kind: str, tasks: Sequence[Task]) -> Sheet:
    level = [LEVELS[variant.exercise.level].name] if variant.exercise else []
    return {
        "title": f"{variant.algorithm.name} {kind}",
        "name": " · ".join([*level, variant.name]),
        "marks": counted(sum(task.marks for task in tasks), "mark"),
        "setting": variant.setting,
        "transactions": variant.table,
        "grid": variant.is_grid,
    }


def _figure(panels: Sequence[Panel]) -> dict[str, Any]:
    width, height = extent(panels)
    drawn = svg.document("".join(panel.svg() for panel in panels), width, height)
    return {"svg": drawn, "width": width, "height": height, "alt": panels[0].pane.title}
