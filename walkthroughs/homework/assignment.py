"""An assignment, as a file and as the word in a link.

Both are kept by users, and so is the table that an id gives. None of the three may change in version 1.
"""

import base64
import hashlib
import json
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ufpm_core import InputError, LimitError, UfpmError, read
from ufpm_core.algorithms import find_algorithm
from walkthroughs.homework.documents import MAX_BYTES, VERSION, document, field, read_document
from walkthroughs.homework.setting import OwnTable, check_whole, checked_marks
from walkthroughs.practice.building import BUILT, TASKS, Problem, problem
from walkthroughs.practice.exercises import MAX_SEED, exercise

USUAL_MARKS = {"tree": 6, "header": 2, "projection": 4, "pruning": 4, "candidates": 4}
MAX_TITLE, MAX_ID = 80, 64
MAX_WORD = 6_000  # web servers refuse an address of about 8,000 characters


def student_key(student: str) -> str:
    """Spaces and case do not count.

    >>> student_key(" AB 12 ")
    'ab12'
    """
    key = "".join(unicodedata.normalize("NFKC", student).casefold().split())
    if not (0 < len(key) <= MAX_ID and key.isprintable() and len(student) <= 2 * MAX_ID):
        raise InputError(f"A student id has 1 to {MAX_ID} letters, digits or signs.")
    return key


@dataclass(frozen=True)
class Assignment:
    """One part for each algorithm, each with the same tasks.

    title: what students see, and what their files are named after.
    algorithms: keys or names of algorithms whose trees can be built.
    marks: for each task that is set, its marks in one part.
    seed: with a student's id, it decides that student's table.
    level: "easy", "medium" or "hard", the size of those tables.
    table: one table for the whole class, in place of the seed and the level.
    """

    title: str
    algorithms: Sequence[str]
    marks: Mapping[str, int]
    seed: int = 0
    level: str = "medium"
    table: OwnTable | None = None

    def __post_init__(self) -> None:
        title = " ".join(self.title.split())
        if not (0 < len(title) <= MAX_TITLE and title.isprintable()):
            raise InputError(f"Give the assignment a title of 1 to {MAX_TITLE} characters.")
        keys = tuple(dict.fromkeys(find_algorithm(given).key for given in self.algorithms))
        if not keys or set(keys) - set(BUILT):
            raise InputError(f"Choose the algorithms for homework from {', '.join(BUILT)}.")
        check_whole("seed", self.seed, 0, MAX_SEED)
        for name, value in (
            ("title", title),
            ("algorithms", keys),
            ("marks", checked_marks(self.marks, TASKS)),
        ):
            object.__setattr__(self, name, value)
        if {"projection", "candidates"} <= self.marks.keys() and "pruning" not in self.marks:
            raise InputError(
                "Without the pruning task, students are shown the pruned tree to find the candidates in, "
                "which gives the projection away. Set pruning too, or leave out one of those two."
            )
        for key in keys:
            allowed = self.problem("anyone", key).tasks
            if lacking := [task for task in self.marks if task not in allowed]:
                raise InputError(
                    f"{find_algorithm(key).name} has nothing to project in this table at this minsup. "
                    f"Lower minsup, or leave out these tasks: {', '.join(lacking)}."
                )
        if len(self.word) > MAX_WORD:
            raise LimitError("This table is too long for a link. Use shorter names or fewer transactions.")

    @property
    def out_of(self) -> int:
        return len(self.algorithms) * sum(self.marks.values())

    def problem(self, student: str, algorithm: str) -> Problem:
        if algorithm not in self.algorithms:
            raise InputError(f"This assignment has no part for '{algorithm[:40]}'.")
        key = student_key(student)
        if self.table:
            return problem(self.table.database, self.table.minsup, algorithm, self.table.order)
        digest = hashlib.sha256(f"homework 1/{self.seed}/{key}".encode()).digest()
        given = exercise(algorithm, int.from_bytes(digest, "big") % MAX_SEED, self.level)
        return problem(given.database, given.minsup, algorithm)

    def to_json(self) -> str:
        return json.dumps(self._document(), ensure_ascii=False, indent=1) + "\n"

    @cached_property
    def code(self) -> str:
        """Ties a hand-in to the very assignment that it answers."""
        return hashlib.sha256(self._compact()).hexdigest()[:8]

    @property
    def word(self) -> str:
        return f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(self._compact(), 9)).decode().rstrip('=')}"

    def link(self, practice_page: str) -> str:
        return f"{practice_page.strip().partition('#')[0].partition('?')[0]}?homework={self.word}"

    @classmethod
    def from_json(cls, content: str | bytes) -> "Assignment":
        try:
            fields = read_document(content, "assignment")
            what = field(fields, "title", str), list(map(str, field(fields, "algorithms", list)))
            marks = field(fields, "marks", dict)
            if "table" in fields:
                return cls(*what, marks, table=_read_table(field(fields, "table", dict)))
            return cls(*what, marks, field(fields, "seed", int), field(fields, "level", str))
        except UfpmError as error:
            raise InputError(f"The assignment cannot be opened. {error.worded('page')}") from error

    @classmethod
    def from_word(cls, word: str) -> "Assignment":
        """`word` may also be a whole link."""
        damaged = InputError("The homework’s link is cut short or changed. Copy the whole of it again.")
        try:
            word = parse_qs(urlsplit(word.strip()).query).get("homework", [word.strip()])[0]
            version, _, packed = word.partition(".")
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES)
        except (ValueError, zlib.error) as error:
            raise damaged from error
        if version.isdecimal() and version != str(VERSION):
            raise InputError("This homework is from another version of UFPM Lab. Upgrade to open it.")
        if version != str(VERSION) or not unpacker.eof:
            raise damaged
        return cls.from_json(content)

    def _document(self) -> dict[str, object]:
        source = {"table": _written(self.table)} if self.table else {"seed": self.seed, "level": self.level}
        return document(
            "assignment", title=self.title, algorithms=self.algorithms, marks=self.marks, **source
        )

    def _compact(self) -> bytes:
        return json.dumps(self._document(), ensure_ascii=False, separators=(",", ":")).encode()


def _written(table: OwnTable) -> dict[str, object]:
    rows = [{item: float(p) for item, p in row.items()} for row in table.database.rows()]
    return {"rows": rows, "ids": table.database.ids or [], "minsup": str(table.minsup), "order": table.order}


def _read_table(fields: dict[str, Any]) -> OwnTable:
    database = read(field(fields, "rows", list)).with_ids(list(map(str, field(fields, "ids", list))))
    return OwnTable.of(database, field(fields, "minsup", str), field(fields, "order", str))
