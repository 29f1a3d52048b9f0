"""Mark a class. A file that cannot be marked is named, and never stops the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple

from ufpm_core import InputError
from ufpm_core.model.database import natural_key
from ufpm_core.model.task import Progress, no_progress
from walkthroughs.homework.assignment import Assignment
from walkthroughs.homework.deliveries import Delivered, Uploader
from walkthroughs.homework.documents import ForeignError
from walkthroughs.homework.hand_ins import HandIn, read_hand_in
from walkthroughs.practice.building import Fault, Problem, mark


class TaskMark(NamedTuple):
    algorithm: str
    task: str
    marks: Decimal
    out_of: int
    attempted: bool
    followed: bool  # it was credited on the student's own earlier work
    faults: Sequence[Fault]


class Table(NamedTuple):
    """What a student was given, as their feedback repeats it."""

    minsup: str
    rows: Sequence[tuple[str, str]]  # each transaction's name and items


@dataclass
class Script:
    """One student's marked work."""

    path: str
    uploader: Uploader
    hand_in: HandIn
    tables: Mapping[str, Table]  # by algorithm
    tasks: Sequence[TaskMark]
    notes: list[str] = field(default_factory=list)  # for the lecturer

    @property
    def total(self) -> Decimal:
        return sum((task.marks for task in self.tasks), Decimal(0))


class SetAside(NamedTuple):
    path: str
    kind: Literal["damaged", "repeated", "foreign"]
    reason: str


class MarkedClass(NamedTuple):
    assignment: Assignment
    scripts: Sequence[Script]  # by student id
    set_aside: Sequence[SetAside]

    def commonest_mistakes(self) -> list[tuple[str, int]]:
        """Each named mistake, with the number of students who made it."""
        made = Counter(
            mistake
            for script in self.scripts
            for mistake in {fault.mistake for task in script.tasks for fault in task.faults} - {""}
        )
        return sorted(made.items(), key=lambda pair: (-pair[1], pair[0]))


def mark_class(
    assignment: Assignment, files: Iterable[Delivered], progress: Progress = no_progress
) -> MarkedClass:
    """Of one student's several files, the one saved last counts."""
    delivered, scripts, set_aside = list(files), [], []
    for number, file in enumerate(delivered):
        progress(f"file {number + 1} of {len(delivered)}", number / len(delivered))
        try:
            scripts.append(_marked(assignment, file))
        except InputError as error:
            # It may quote the file, whose JSON can hold half a character.
            reason = error.worded("page").encode(errors="replace").decode()
            set_aside.append(
                SetAside(file.path, "foreign" if isinstance(error, ForeignError) else "damaged", reason)
            )
    counted, repeats = _without_repeats(scripts)
    _note_clashes(counted)
    counted.sort(key=lambda script: (natural_key(script.hand_in.key), script.path))
    return MarkedClass(assignment, counted, sorted([*set_aside, *repeats]))


def _marked(assignment: Assignment, file: Delivered) -> Script:
    if file.fault:
        raise InputError(file.fault)
    hand_in, tables, tasks = read_hand_in(file.content, assignment), {}, []
    for algorithm in assignment.algorithms:
        answer = hand_in.answers.get(algorithm, {})
        part = assignment.problem(hand_in.student, algorithm)
        tables[algorithm], marked = _table(part), mark(part, answer, tuple(assignment.marks))
        for task, out_of in assignment.marks.items():
            result = marked[task]
            earned = Decimal(out_of * result.share.numerator) / result.share.denominator
            attempted = any((answer.get(task) or {}).values())
            marks = earned.quantize(Decimal("0.01"), ROUND_HALF_UP)
            faults = result.faults if attempted else ()
            tasks.append(TaskMark(algorithm, task, marks, out_of, attempted, result.followed, faults))
    return Script(file.path, file.uploader, hand_in, tables, tasks)


def _table(part: Problem) -> Table:
    certain = part.algorithm.needs_certain_data
    listed = (
        ", ".join(item if certain else f"{item}:{float(p)}" for item, p in row.items()) for row in part.rows
    )
    return Table(
        part.show(part.task.minsup), [(part.database.label(n), items) for n, items in enumerate(listed)]
    )


def _without_repeats(scripts: Iterable[Script]) -> tuple[list[Script], list[SetAside]]:
    """One id from two accounts is no repeat: either file may be the true one."""
    by_student: dict[tuple[str, str], list[Script]] = defaultdict(list)
    for script in scripts:
        by_student[script.hand_in.key, script.uploader.id].append(script)
    counted, repeats = [], []
    for same in by_student.values():
        *earlier, last = sorted(same, key=lambda script: script.hand_in.saved)
        counted.append(last)
        for script in earlier:
            if script.hand_in.answers == last.hand_in.answers:
                reason = f"It has the same id and answers as {last.path}."
            else:
                reason = f"{last.path} has the same id and was saved last, so it counts."
                last.notes.append(f"An earlier file with this id would get {shown(script.total)}.")
            repeats.append(SetAside(script.path, "repeated", reason))
    return counted, repeats


def _note_clashes(scripts: Sequence[Script]) -> None:
    ids = Counter(script.hand_in.key for script in scripts)
    accounts = Counter(script.uploader.id for script in scripts)
    for script in scripts:
        if ids[script.hand_in.key] > 1:
            script.notes.append("Another account handed in this id too.")
        if script.uploader.id and accounts[script.uploader.id] > 1:
            script.notes.append("This account handed in another id too.")


def shown(marks: Decimal) -> str:
    """
    >>> shown(Decimal("20.00")), shown(Decimal("4.50"))
    ('20', '4.5')
    """
    return f"{marks.normalize():f}"
