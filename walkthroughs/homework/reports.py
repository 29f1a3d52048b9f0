"""What marking writes: the gradebook, the commonest mistakes, the files set aside, and feedback."""

import io
from collections.abc import Iterable
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats.spelling import csv_row, write_file
from ufpm_core.model.notation import counted
from ufpm_core.model.task import Progress, no_progress
from walkthroughs.homework.assignment import Assignment
from walkthroughs.homework.hand_ins import file_stem
from walkthroughs.homework.marking import MarkedClass, Script, shown
from walkthroughs.practice.building import TASKS
from walkthroughs.practice.feedback import FEEDBACK
from walkthroughs.steps.geometry import palette

Rows = list[list[str]]  # the first holds the headings


def summary(marked: MarkedClass) -> str:
    words = f"Marked {counted(len(marked.scripts), 'hand-in')} of “{marked.assignment.title}”"
    if marked.scripts:
        mean = sum(script.total for script in marked.scripts) / len(marked.scripts)
        words += f", with a mean of {mean:.1f} out of {marked.assignment.out_of}"
    return f"{words}." + f" Set {counted(len(marked.set_aside), 'file')} aside." * bool(marked.set_aside)


def gradebook(marked: MarkedClass) -> Rows:
    given = marked.assignment
    tasks = [
        f"{ALGORITHMS[key].name}: {TASKS[task]} ({worth})"
        for key in given.algorithms
        for task, worth in given.marks.items()
    ]
    rows = [["Student id", "Name", "Course site id", f"Total ({given.out_of})", *tasks, "Notes", "File"]]
    for script in marked.scripts:
        who, marks = script.uploader, (shown(task.marks) for task in script.tasks)
        notes = " ".join([*["Late."] * who.late, *script.notes])
        rows.append(
            [script.hand_in.student, who.name, who.id, shown(script.total), *marks, notes, script.path]
        )
    return rows


def mistakes(marked: MarkedClass) -> Rows:
    rows = ([str(students), FEEDBACK[name]] for name, students in marked.commonest_mistakes())
    return [["Students", "Mistake, as they are told it"], *rows]


def set_aside(marked: MarkedClass) -> Rows:
    return [["File", "Problem", "Reason"], *map(list, marked.set_aside)]


def report_files(marked: MarkedClass) -> dict[str, bytes]:
    made = {"gradebook.csv": _csv(gradebook(marked)), "mistakes.csv": _csv(mistakes(marked))}
    if marked.set_aside:
        made["set-aside.csv"] = _csv(set_aside(marked))
    source = (files(__package__) / "feedback.html").read_text(encoding="utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(source)
    words = {"algorithms": ALGORITHMS, "tasks": TASKS, "shown": shown, "palette": palette.css()}
    for script, name in zip(marked.scripts, _feedback_names(marked.scripts), strict=True):
        rendered = page.render(assignment=marked.assignment, script=script, **words)
        made[name] = rendered.encode(errors="replace")
    return made


def assignment_file(assignment: Assignment, progress: Progress = no_progress) -> bytes:
    return assignment.to_json().encode()


def _feedback_names(scripts: Iterable[Script]) -> Iterable[str]:
    """Each starts as the course site named the hand-in, so that it finds its way back."""
    taken: set[str] = set()
    for script in scripts:
        prefix = "".join(c for c in script.uploader.prefix if c.isprintable() and c not in '<>:"|?*\\')
        start = prefix if 0 < len(prefix.encode()) < 200 else file_stem(script.hand_in.key)
        name, number = f"feedback/{start}_feedback.html", 1
        while name.casefold() in taken:
            number += 1
            name = f"feedback/{start}_feedback-{number}.html"
        taken.add(name.casefold())
        yield name


def _csv(rows: Rows) -> bytes:
    write_file(file := io.BytesIO(), ".csv", (csv_row(row).encode() for row in rows))
    return file.getvalue()
